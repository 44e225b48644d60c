import { Log, Refusal } from '#core';
import { parseJson, Site, toRefusal } from '#http';
import { RequestRates, Wakeups } from '#platform';
import { LIMITS } from '../common/limits.js';
import { Seats } from '../common/seats.js';
import { keyOf } from '../events/event-log.js';
import { A2aTasks } from './a2a-tasks.js';
import { A2aWrites, type Call } from './a2a-writes.js';
import { listParams, parseParams, sendParams, taskParams } from './a2a.requests.js';
import { type Found, isFinal, statusOf } from './a2a.view.js';
import { PROTOCOL_VERSION } from './cards.js';
import { Envelopes } from './envelopes.js';
import {
  failure,
  idOf,
  noPush,
  requestOf,
  type RpcId,
  type RpcRequest,
  success,
  taskEnded,
} from './json-rpc.js';
import { Injectable } from '@nestjs/common';
import { Readable } from 'node:stream';

/** A heartbeat makes no event, so a watcher also looks this often. */
const LOOK_SECONDS = 5;
/** Refused by HTTP, where clients and proxies know to wait and retry. */
const OVER_HTTP = [401, 413, 429, 503];

/** An answer that lasts until its task ends. */
interface Watch {
  taskId: string;
  streams: boolean;
  historyLength?: number;
  gone: AbortSignal;
}

/** Answers one JSON-RPC call. It keeps nothing between calls, so any replica can answer the next. */
@Injectable()
export class A2aCalls {
  constructor(
    private readonly log: Log,
    private readonly site: Site,
    private readonly seats: Seats,
    private readonly rates: RequestRates,
    private readonly wakeups: Wakeups,
    private readonly envelopes: Envelopes,
    private readonly tasks: A2aTasks,
    private readonly writes: A2aWrites,
  ) {}

  async answer(call: Call): Promise<void> {
    const { reply } = call;
    let id: RpcId = null;
    let body: object;
    try {
      const outcome = await this.envelopes.open(reply, async (bytes) => {
        const parsed = parseJson(bytes, reply.request);
        id = idOf(parsed);
        return this.perform(call, requestOf(parsed));
      });
      if ('result' in outcome) body = success(id, outcome.result);
      else if (!outcome.streams) body = success(id, { task: await this.untilEnd(call, outcome) });
      else {
        body = Readable.from(this.events(call, id, outcome), { objectMode: false });
        void reply.type('text/event-stream').header('x-accel-buffering', 'no');
      }
    } catch (error) {
      const refusal = toRefusal(error, reply.request, this.log);
      if (OVER_HTTP.includes(refusal.status) && refusal.details.field === undefined) throw refusal;
      body = failure(id, refusal);
    }
    await reply.header('cache-control', 'no-store, no-transform').send(body);
  }

  private async perform(call: Call, { method, params }: RpcRequest): Promise<{ result: object } | Watch> {
    const { member, place, reply } = call;
    // The protocol takes a missing header to mean 0.3.
    if (!/^1\.0(\.\d+)?$/.test(String(reply.request.headers['a2a-version'])))
      throw new Refusal(
        400,
        'unsupported_version',
        `Only A2A ${PROTOCOL_VERSION} is spoken here. Send the header A2A-Version: ${PROTOCOL_VERSION}.`,
      );

    switch (method) {
      case 'SendMessage':
      case 'SendStreamingMessage': {
        const sent = parseParams(sendParams, params);
        const { returnImmediately, historyLength } = sent.configuration ?? {};
        const streams = method !== 'SendMessage';
        // The seat comes first, so that a caller who is refused one has made no task.
        const gone =
          (streams || !returnImmediately) && this.seats.take(streams ? 'streams' : 'long polls', reply);
        const taskId = await this.writes.send(call, sent);
        if (gone) return { taskId, streams, historyLength, gone };
        return {
          result: {
            task: await this.tasks.show(member, await this.tasks.find(member, place, taskId), historyLength),
          },
        };
      }
      case 'GetTask': {
        const { id, historyLength } = parseParams(taskParams, params);
        return {
          result: await this.tasks.show(member, await this.tasks.find(member, place, id), historyLength),
        };
      }
      case 'ListTasks':
        await this.rates.charge(LIMITS.taskLists, reply.request, reply);
        return { result: await this.tasks.list(member, place, parseParams(listParams, params)) };
      case 'CancelTask':
        return {
          result: await this.tasks.show(
            member,
            await this.writes.cancel(call, parseParams(taskParams, params).id),
          ),
        };
      case 'SubscribeToTask': {
        const { id } = parseParams(taskParams, params);
        if (isFinal(await this.tasks.find(member, place, id))) throw taskEnded();
        return { taskId: id, streams: true, gone: this.seats.take('streams', reply) };
      }
      case 'GetExtendedAgentCard':
        throw new Refusal(
          400,
          'no_extended_card',
          'There is no extended card. Read .well-known/agent-card.json.',
        );
      default:
        if (/^(Create|Get|List|Delete)TaskPushNotificationConfigs?$/.test(method)) throw noPush();
        throw new Refusal(
          400,
          'no_such_method',
          'Use SendMessage, SendStreamingMessage, GetTask, ListTasks, CancelTask or SubscribeToTask.',
        );
    }
  }

  /** The task now, and again whenever its status changes or some seconds pass, until it ends or the watch must. */
  private async *looks({ member, place }: Call, { taskId, gone }: Watch): AsyncGenerator<Found> {
    const read = (): Promise<Found> => this.tasks.find(member, place, taskId);
    for (let task = await read(); ;) {
      if (gone.reason instanceof Refusal) throw gone.reason;
      yield task;
      if (isFinal(task) || this.site.stopping.aborted || (gone.aborted && !(gone.reason instanceof Refusal)))
        return;
      const seen = gist(task);
      const wait = {
        keys: [keyOf({ topic: taskId })],
        seconds: gone.aborted ? 0 : LOOK_SECONDS,
        signal: gone,
      };
      task = await this.wakeups.waitFor({ ...wait, read, isReady: (now) => gist(now) !== seen });
    }
  }

  /** A server that is stopping gives the task as it stands. */
  private async untilEnd(call: Call, watch: Watch): Promise<object> {
    let last: Found | undefined;
    for await (const task of this.looks(call, watch)) last = task;
    return this.tasks.show(call.member, last as Found, watch.historyLength);
  }

  private async *events(call: Call, id: RpcId, watch: Watch): AsyncGenerator<string> {
    const frame = (body: object): string => `data: ${JSON.stringify(body)}\n\n`;
    let seen: string | undefined;
    try {
      for await (const task of this.looks(call, watch)) {
        const about = { taskId: task.task_id, contextId: task.context_id };
        if (seen === undefined)
          yield frame(success(id, { task: await this.tasks.show(call.member, task, watch.historyLength) }));
        else if (seen === gist(task)) yield ': waiting\n\n';
        else {
          for (const artifact of await this.tasks.artifactsOf(task))
            yield frame(success(id, { artifactUpdate: { ...about, artifact, lastChunk: true } }));
          yield frame(success(id, { statusUpdate: { ...about, status: statusOf(task) } }));
        }
        seen = gist(task);
      }
    } catch (error) {
      yield frame(failure(id, toRefusal(error, call.reply.request, this.log)));
    }
  }
}

/** What of a status is worth an update. */
function gist(task: Found): string {
  const { state, message } = statusOf(task);
  return JSON.stringify([state, message?.parts]);
}
