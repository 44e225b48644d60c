import { Clock, Log } from '#core';
import { Batcher, Database } from '#database';
import { EventOrder, Wakeups } from '#platform';
import { House } from '../access/house.js';
import { READY_KEY } from './desks.js';
import { findFresh, type Fresh, matchFresh, PICKERS, type Seeker } from './queue.repository.js';
import { Injectable } from '@nestjs/common';
import { setTimeout as sleep } from 'node:timers/promises';

/** How many newly ready tasks one round looks at. */
const ROUND = 64;
/** How long a round waits for those it woke, and pauses if they took nothing. */
const PATIENCE_MS = 250;
const PAUSE_MS = 20;

/** One who waits for a task. */
export interface Waiter {
  /** The wake-up key that is its alone. */
  key: string;
  /** Whether a task that fits it has become ready. */
  called: boolean;
  /** Call it after each look for work. */
  looked(): void;
  leave(): void;
}

interface Seated extends Seeker, Waiter {
  /** Whether it would claim the task, or only wants to know. */
  takes: boolean;
  /** Nothing that became ready up to this number is left for it. */
  since: number;
}

/**
 * Matches the tasks that become ready with those who wait for one on this process. It asks for all of them at once,
 * and wakes one worker for each task, the longest waiting first.
 */
@Injectable()
export class WaitingRoom {
  private readonly seated = new Set<Seated>();
  private readonly heads = new Batcher(async (askers: null[]) => {
    const head = await this.order.head();
    return askers.map(() => head);
  });
  private readonly rounds = new Batcher(async (calls: null[]) => {
    while (await this.round());
    return calls;
  });
  private unsubscribe?: () => void;
  private serial = 0;

  constructor(
    private readonly db: Database,
    private readonly clock: Clock,
    private readonly log: Log,
    private readonly house: House,
    private readonly order: EventOrder,
    private readonly wakeups: Wakeups,
  ) {}

  /** It is called for what becomes ready from now on, so look for work after this and not before. */
  async enter(seeker: Seeker, takes: boolean): Promise<Waiter> {
    const waiter: Seated = {
      ...seeker,
      takes,
      since: await this.heads.add(null),
      key: `waiter:${++this.serial}`,
      called: false,
      looked: () => {},
      leave: () => {
        waiter.looked();
        this.seated.delete(waiter);
        if (this.seated.size > 0) return;
        this.unsubscribe?.();
        this.unsubscribe = undefined;
      },
    };
    this.seated.add(waiter);
    this.unsubscribe ??= this.wakeups.subscribe([READY_KEY], () => this.dispatch());
    // A task may have become ready since the head was read. A worker's own look will find it.
    if (!takes) this.dispatch();
    return waiter;
  }

  private dispatch(): void {
    this.rounds.add(null).catch((err: unknown) => this.log.warn({ err }, 'waiting workers were not woken'));
  }

  /** Gives whether another is needed. */
  private async round(): Promise<boolean> {
    const waiters = [...this.seated].filter(({ takes, called }) => takes || !called);
    if (waiters.length === 0) return false;
    const head = await this.order.head();
    const fresh = await findFresh(this.db, Math.min(...waiters.map(({ since }) => since)), head, ROUND);
    const upTo = fresh[ROUND - 1]?.seq ?? head;
    if (fresh.length === 0) {
      for (const waiter of waiters) waiter.since = Math.max(waiter.since, upTo);
      return false;
    }
    const untaken = new Set(fresh.map(({ task_id }) => task_id));
    const looks: Promise<void>[] = [];
    const workers = waiters.filter(({ takes }) => takes);
    const watchers = waiters.filter(({ takes }) => !takes);
    // The first few workers usually take all, and the others are then not asked about.
    for (const some of [watchers, workers.slice(0, PICKERS), workers.slice(PICKERS)]) {
      if (some.length > 0 && untaken.size > 0) looks.push(...(await this.match(some, fresh, upTo, untaken)));
    }
    if (looks.length === 0) return upTo < head;
    const before = this.seated.size;
    await Promise.race([Promise.all(looks), sleep(PATIENCE_MS, null, { ref: false })]);
    if (this.seated.size === before) await sleep(PAUSE_MS);
    return true;
  }

  /** Wakes those that fit. Gives, for each worker among them, when it has had its look. */
  private async match(
    waiters: Seated[],
    fresh: Fresh[],
    upTo: number,
    untaken: Set<string>,
  ): Promise<Promise<void>[]> {
    const when = { now: this.clock.now(), idleCutoff: this.house.idleCutoff() };
    const matches = await matchFresh(this.db, waiters, fresh, when);
    return waiters.flatMap((waiter, index) => {
      const fitting = matches[index] ?? [];
      if (fitting.length === 0) waiter.since = Math.max(waiter.since, upTo);
      const id = fitting.find((each) => untaken.has(each));
      if (id === undefined || !this.seated.has(waiter)) return [];
      waiter.called = true;
      this.wakeups.wake([waiter.key]);
      if (!waiter.takes) return [];
      untaken.delete(id);
      return new Promise<void>((resolve) => (waiter.looked = resolve));
    });
  }
}
