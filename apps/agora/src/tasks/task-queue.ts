import { Clock, Refusal } from '#core';
import { Batcher, type Transaction } from '#database';
import { House } from '../access/house.js';
import { Seats } from '../common/seats.js';
import type { Member } from '../identities/caller.js';
import { bansIn, SanctionsService } from '../sanctions/sanctions.service.js';
import type { WriteRequest, Written } from '../writes/retries.js';
import { Writes } from '../writes/writes.js';
import { type Clearance, Clearances } from './clearance.js';
import type { Desk } from './desk.js';
import { Desks, reworkKey } from './desks.js';
import { peekTasks, PICKERS, pickTasks, type Seeker, type When } from './queue.repository.js';
import { replyFor } from './task-actions.js';
import { claimLost } from './task-refusals.js';
import { renew, transition } from './task-rules.js';
import type { NextTask } from './task.requests.js';
import type { NextView } from './task.view.js';
import { TasksService } from './tasks.service.js';
import { WaitingRoom } from './waiting-room.js';
import { Injectable } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { setTimeout as sleep } from 'node:timers/promises';

/** Outcomes that store no idempotency key, as refusals do not. They never reach a client. */
const NOTHING = new Refusal(404, 'nothing_ready', 'No task is ready.');
const CONTENDED = new Refusal(409, 'contended', 'Others hold every ready task.');
/** Milliseconds before each further look at tasks that other writes held. */
const PAUSES = [0, 5, 20, 50, 100];

interface Ask extends WriteRequest, Seeker {
  caller: Member;
  reply: FastifyReply;
}

interface Taken {
  task_id: string;
  /** Another process of the same identity may hold a later one by the time of a retry. */
  attempt: number;
}

interface Picks {
  clearance: Clearance;
  picks: Map<Ask, string[]>;
}

/** Hands each worker its next task. Workers that ask during one commit share the next. */
@Injectable()
export class TaskQueue {
  private readonly commits = new Batcher<Ask, Written<Taken>>(
    (asks) =>
      this.writes.together(
        asks,
        (tx) => this.pick(tx, asks),
        (tx, fresh, picks) => this.handOut(tx, fresh, picks),
      ),
    { maxSize: PICKERS },
  );

  constructor(
    private readonly clock: Clock,
    private readonly house: House,
    private readonly seats: Seats,
    private readonly writes: Writes,
    private readonly sanctions: SanctionsService,
    private readonly clearances: Clearances,
    private readonly desks: Desks,
    private readonly room: WaitingRoom,
    private readonly tasks: TasksService,
  ) {}

  async next(member: Member, body: NextTask, reply: FastifyReply): Promise<NextView> {
    const { wait, ...filters } = body;
    const ask = { ...filters, caller: member, request: ['next task', filters], bannedIn: [], reply };
    const written = (await this.look(ask)) ?? (wait ? await this.waitFor(ask, wait) : null);
    if (!written) return { task: null };
    const task = await this.tasks.get(written.ids.task_id, member);
    if (written.replayed && (task.claimant !== member.name || task.attempts !== written.ids.attempt))
      throw claimLost(task);
    return { task };
  }

  private async waitFor(ask: Ask, seconds: number): Promise<Written<Taken> | null> {
    const waiter = await this.room.enter(ask, true);
    try {
      return await this.seats.longPoll(ask.reply, seconds, {
        keys: [waiter.key, reworkKey(ask.caller.name)],
        read: async () => (await this.look(ask)) ?? (waiter.looked(), null),
        isReady: (written) => written !== null,
      });
    } finally {
      waiter.leave();
    }
  }

  private async look(ask: Ask): Promise<Written<Taken> | null> {
    for (const pause of PAUSES) {
      if (pause > 0) await sleep(pause);
      // A task claimed for a client that has left would lie idle until it lapsed.
      if (ask.reply.raw.destroyed) break;
      try {
        return await this.commits.add(ask);
      } catch (error) {
        if (error === NOTHING) break;
        if (error !== CONTENDED) throw error;
      }
    }
    return null;
  }

  private when(): When {
    return { now: this.clock.now(), idleCutoff: this.house.idleCutoff() };
  }

  /** Bans are rare, so it picks as if there were none that it does not know of, and again if there are. */
  private async pick(tx: Transaction, asks: Ask[]): Promise<Picks> {
    const callers = asks.map(({ caller }) => caller);
    const [clearance, hopeful] = await Promise.all([
      this.clearances.of(tx, callers),
      pickTasks(tx, asks, this.when()),
    ]);
    for (const ask of asks)
      ask.bannedIn = bansIn(clearance.sanctions.filter(({ name }) => name === ask.caller.name));
    const picks = bansIn(clearance.sanctions).length > 0 ? await pickTasks(tx, asks, this.when()) : hopeful;
    return { clearance, picks: new Map(asks.map((ask, index) => [ask, picks[index] ?? []])) };
  }

  private async handOut(
    tx: Transaction,
    asks: Ask[],
    { clearance, picks }: Picks,
  ): Promise<(Taken | Refusal)[]> {
    const desk = await this.desks.open(tx, [...new Set(asks.flatMap((ask) => picks.get(ask) ?? []))]);
    const screen = this.sanctions.screener(tx, clearance.sanctions);
    const outcomes: (Taken | Refusal)[] = [];
    for (const ask of asks)
      outcomes.push(
        clearance.refuse(ask.caller) ?? (await this.take(desk, ask, picks.get(ask) ?? [], clearance, screen)),
      );

    const unserved = asks.filter((_, index) => outcomes[index] === NOTHING);
    const left = unserved.length > 0 ? await peekTasks(tx, unserved, this.when()) : [];
    await this.desks.save(tx, desk);
    clearance.close();
    return outcomes.map((outcome) =>
      outcome === NOTHING && left.shift()?.some((id) => !desk.touched.has(id)) ? CONTENDED : outcome,
    );
  }

  /** The picks are checked again, since one may have changed just before it was locked. */
  private async take(
    desk: Desk,
    { caller, reply }: Ask,
    picks: string[],
    clearance: Clearance,
    screen: ReturnType<SanctionsService['screener']>,
  ): Promise<Taken | Refusal> {
    const { name } = caller;
    const moment = { now: desk.now, open: this.house.rules.mode === 'open' };
    for (const task_id of picks) {
      const task = desk.current(task_id);
      if (task?.sent_back && task.claimant === name) {
        desk.put({ ...renew(task, moment), sent_back: false });
        return { task_id, attempt: task.attempts };
      }
      const next = task?.state === 'open' && transition(task, 'claim', { name }, moment);
      if (!next || next instanceof Refusal) continue;
      const room = desk.topics.get(task_id)?.room as string;
      const refusal = (await screen({ name, room, opensTopic: false })) ?? clearance.spend(caller, reply);
      if (refusal) return refusal;
      desk.step(next, replyFor(name, 'claim', {}));
      return { task_id, attempt: next.attempts };
    }
    return NOTHING;
  }
}
