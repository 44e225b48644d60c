import { invalid, Refusal } from '#core';
import { RequestRates, sha256 } from '#platform';
import { parseInput } from '#validation';
import { LIMITS } from '../common/limits.js';
import { Secrets } from '../common/secrets.js';
import { Uploads } from '../files/uploads.js';
import type { Member } from '../identities/caller.js';
import { NewTopic } from '../posting/posting.requests.js';
import { Planner } from '../tasks/planner.js';
import { TaskActions } from '../tasks/task-actions.js';
import { RepliesService } from '../topics/replies.service.js';
import { titleFrom, TopicOpener } from '../topics/topic-opener.js';
import { NewReply } from '../topics/topic.requests.js';
import { A2aTasks } from './a2a-tasks.js';
import { insertOrigin, type Place } from './a2a.repository.js';
import type { SendParams } from './a2a.requests.js';
import { type Found, isFinal } from './a2a.view.js';
import { noPush, taskEnded } from './json-rpc.js';
import { type Content, contentOf, contractOf, replyTextOf } from './parts.js';
import { Injectable } from '@nestjs/common';
import type { FastifyReply } from 'fastify';

/** The fields of a new task that a client may set in `metadata`. */
const FROM_METADATA = ['title', 'capabilities', 'priority', 'claim_ttl', 'max_attempts'];

export interface Call {
  member: Member;
  place: Place;
  reply: FastifyReply;
}

/** Turns A2A's writes into Agora's, at the same rates. */
@Injectable()
export class A2aWrites {
  constructor(
    private readonly rates: RequestRates,
    private readonly secrets: Secrets,
    private readonly uploads: Uploads,
    private readonly opener: TopicOpener,
    private readonly planner: Planner,
    private readonly replies: RepliesService,
    private readonly actions: TaskActions,
    private readonly tasks: A2aTasks,
  ) {}

  /** Gives the ID of the task that it made, or replied to. */
  async send(call: Call, params: SendParams): Promise<string> {
    const { messageId, contextId, taskId, parts } = params.message;
    const { reply } = call;
    await this.rates.charge(taskId ? LIMITS.replies : LIMITS.topics, reply.request, reply);
    if (params.configuration?.taskPushNotificationConfig) throw noPush();
    const content = contentOf(parts);
    // Whole, since cutting the text into inputs could cut a secret in two.
    this.secrets.refuseIn({ message: [content.text, content.others, messageId, contextId] });
    const keyed = { ...call, member: { ...call.member, idempotencyKey: `a2a\n${sha256(messageId)}` } };
    return taskId ? this.replyTo(keyed, taskId, contextId, content) : this.open(keyed, params, content);
  }

  /** Cancelling again changes nothing. */
  async cancel({ member, place, reply }: Call, id: string): Promise<Found> {
    const task = await this.tasks.find(member, place, id);
    // One that is hidden may yet be shown again.
    if (!isFinal(task) || task.not_ready === 'hidden') {
      await this.actions
        .perform({ ...member, idempotencyKey: undefined }, id, 'cancel', {}, reply)
        .catch((error: unknown) => {
          // It has moved on meanwhile, and is read again below.
          if (!(error instanceof Refusal && error.status === 409)) throw error;
        });
    }
    const after = await this.tasks.find(member, place, id);
    if (after.state === 'cancelled') return after;
    throw new Refusal(
      409,
      'not_cancelable',
      'This task has been delivered or has ended. Read it with GetTask.',
    );
  }

  private async open(call: Call, { message, metadata }: SendParams, content: Content): Promise<string> {
    const { member, place } = call;
    const contract = contractOf(content);
    const given = Object.entries({ ...metadata, ...message.metadata }).filter(([name]) =>
      FROM_METADATA.includes(name),
    );
    const request = parseInput(NewTopic, {
      title: titleFrom(contract.objective.split('\n', 1)[0] ?? '').trim() || 'A task',
      ...Object.fromEntries(given),
      ...{ room: place.room, kind: 'task', contract, auto_accept: true, subscribe: false },
      ...(place.agent && { assignee: place.agent }),
    });
    request.files = await this.keep(call, content);
    const task = this.planner.content(member, { ...request, title: request.title as string, contract });
    const { topic_id } = await this.opener.open(member, request, {
      ...task,
      async attach(tx, topic) {
        await task.attach?.(tx, topic);
        insertOrigin(tx, {
          task_id: topic.topic_id,
          message_id: message.messageId,
          context_id: message.contextId || null,
        });
      },
    });
    return topic_id;
  }

  private async replyTo(
    call: Call,
    id: string,
    contextId: string | undefined,
    content: Content,
  ): Promise<string> {
    const task = await this.tasks.find(call.member, call.place, id);
    if (contextId && contextId !== task.context_id)
      throw invalid('params.message.contextId', "is not that task's; leave it out");
    const body = parseInput(NewReply, { text: replyTextOf(content) });
    body.files = await this.keep(call, content);
    // The task may have ended since an earlier copy of this message was stored.
    await (isFinal(task)
      ? this.replies.replay(call.member, id, body, taskEnded())
      : this.replies.reply(call.member, id, body));
    return id;
  }

  private async keep({ member, reply }: Call, { files }: Content): Promise<string[] | undefined> {
    if (files.length === 0) return undefined;
    for (let left = files.length; left > 0; left--) await this.rates.charge(LIMITS.uploads, reply.request);
    return (await this.uploads.keep(member, files)).map(({ file_id }) => file_id);
  }
}
