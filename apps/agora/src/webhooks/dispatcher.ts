import { Settings } from '#config';
import { Clock, Log, SECOND } from '#core';
import { Database, isUnavailable, type Transaction } from '#database';
import { Site } from '#http';
import { Metrics, Wakeups } from '#platform';
import { House } from '../access/house.js';
import { FEED_KEY } from '../events/event-log.js';
import { SYSTEM } from '../identities/caller.js';
import { ANY_INBOX_KEY, NotificationsService } from '../notifications/notifications.service.js';
import { ANSWER_WITHIN, Courier } from './courier.js';
import { backOff, letterOf, reasonToDisable } from './deliveries.js';
import { Pace } from './pace.js';
import { fillQueues, findAnyDue, type Result, settle, type Taken, takeDue } from './queue.repository.js';
import { lockHooks, updateHook } from './webhooks.repository.js';
import { type BeforeApplicationShutdown, Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { Interval } from '@nestjs/schedule';
import { setTimeout as sleep } from 'node:timers/promises';

/** Wakes every replica's dispatcher when a hook has changed. */
export const HOOKS_KEY = 'webhooks';
const LEASE = ANSWER_WITHIN + 5 * SECOND;
const MAX_UNDER_WAY = 2000;
const LAST_ANSWERS_MS = 1000;

/**
 * Works in rounds of one short transaction: record what the last attempts gave, queue what is new, and lease what is
 * due. Attempts run between rounds and hold no connection, so a round never waits for a receiver. Every replica does this.
 */
@Injectable()
export class Dispatcher implements OnApplicationBootstrap, BeforeApplicationShutdown {
  private readonly courier: Courier;
  private readonly pace = new Pace();
  private readonly count: (outcome: string) => void;
  private readonly underWay = new Set<Promise<void>>();
  private readonly busy = new Map<string, number>();
  private results: Result[] = [];
  private anyHooks = false;
  private filledUpTo: number | null = null;
  private wanted = false;
  private rounds?: Promise<void>;

  constructor(
    private readonly db: Database,
    private readonly clock: Clock,
    private readonly log: Log,
    private readonly site: Site,
    private readonly house: House,
    private readonly wakeups: Wakeups,
    private readonly notifications: NotificationsService,
    settings: Settings,
    metrics: Metrics,
  ) {
    this.courier = new Courier(settings.agora.webhookAllow);
    this.count = metrics.counter({
      name: 'stoa_webhook_attempts_total',
      help: 'Attempts at a delivery: delivered, or the cause of failure.',
      label: 'outcome',
    });
  }

  onApplicationBootstrap(): void {
    this.wakeups.subscribe([FEED_KEY, ANY_INBOX_KEY], () => this.anyHooks && this.ask());
    this.wakeups.subscribe([HOOKS_KEY], () => void this.look());
  }

  /** What is cut off here is tried again when its lease ends. */
  async beforeApplicationShutdown(): Promise<void> {
    await this.rounds;
    await Promise.race([Promise.all(this.underWay), sleep(LAST_ANSWERS_MS, null, { ref: false })]);
    const results = this.results.splice(0);
    this.courier.close();
    if (results.length > 0) await this.locked((tx) => this.record(tx, results)).catch(() => {});
  }

  /** Finds retries that have come due, and whatever a lost wake-up left. */
  @Interval(SECOND)
  protected async look(): Promise<void> {
    if (this.site.stopping.aborted) return;
    if (!this.house.rules.webhooks) return void (this.anyHooks = false);
    const found = await findAnyDue(this.db, this.clock.now()).catch(() => null);
    if (!found) return;
    this.anyHooks = found.due !== null;
    if (found.due || this.results.length > 0 || (this.anyHooks && found.head !== this.filledUpTo)) this.ask();
  }

  private ask(): void {
    this.wanted = true;
    if (!this.site.stopping.aborted) this.rounds ??= this.work().finally(() => (this.rounds = undefined));
  }

  private async work(): Promise<void> {
    while (this.wanted && !this.site.stopping.aborted) {
      this.wanted = false;
      const results = this.results.splice(0);
      let pause = this.pace.current.gapMs;
      try {
        for (const taken of await this.locked((tx) => this.round(tx, results))) this.begin(taken);
      } catch (err) {
        if (!isUnavailable(err)) this.log.error({ err }, 'webhooks could not be dispatched');
        // Results that are dropped cost only a repeat, so they are kept only for a database that is away.
        else this.results = [...results, ...this.results];
        [this.filledUpTo, pause] = [null, SECOND];
      }
      await sleep(pause, null, { signal: this.site.stopping }).catch(() => {});
    }
  }

  private locked<T>(work: (tx: Transaction) => Promise<T>): Promise<T> {
    return this.db.transaction((tx) => (lockHooks(tx), work(tx)), 'quiet');
  }

  private async round(tx: Transaction, results: Result[]): Promise<Taken[]> {
    if (results.length > 0) await this.record(tx, results);
    const { mode, webhooks } = this.house.rules;
    if (!webhooks) return [];
    const now = this.clock.now();
    const most = Math.min(this.pace.current.most, MAX_UNDER_WAY - this.underWay.size);
    const [{ head, more }, taken] = await Promise.all([
      fillQueues(tx, mode, now),
      takeDue(tx, { mode, now, until: now + LEASE, most, busy: this.busy }),
    ]);
    this.pace.observe(head);
    this.filledUpTo = head;
    this.wanted ||= more || (most > 0 && taken.length === most);
    return taken;
  }

  private async record(tx: Transaction, results: Result[]): Promise<void> {
    for (const hook of await settle(tx, results)) {
      const disabled = reasonToDisable(hook, results, this.clock.now());
      if (!disabled) continue;
      await updateHook(tx, hook.webhook_id, { disabled });
      this.notifications.deliver(tx, [hook.owner], { kind: 'webhook', sender: SYSTEM, status: disabled });
    }
  }

  private begin(taken: Taken): void {
    const { webhook_id } = taken;
    this.busy.set(webhook_id, (this.busy.get(webhook_id) ?? 0) + 1);
    const attempt = this.attempt(taken)
      .then((result) => void this.results.push(result))
      .catch((err: unknown) => this.log.error({ err, webhook_id }, 'a webhook could not be attempted'))
      .finally(() => {
        const left = (this.busy.get(webhook_id) ?? 1) - 1;
        if (left > 0) this.busy.set(webhook_id, left);
        else this.busy.delete(webhook_id);
        this.underWay.delete(attempt);
        this.ask();
      });
    this.underWay.add(attempt);
  }

  private async attempt(taken: Taken): Promise<Result> {
    const { webhook_id, seq, part, attempts } = taken;
    const letter = letterOf(taken, this.clock.now());
    if (!letter) return { webhook_id, seq, part };
    const began = performance.now();
    const outcome = await this.courier.post(letter);
    this.count(outcome.cause ?? 'delivered');
    return {
      ...{
        webhook_id,
        seq,
        part,
        delivery_id: letter.id,
        type: letter.type,
        attempt: attempts,
        at: letter.now,
      },
      ...outcome,
      ms: Math.round(performance.now() - began),
      retry_at: outcome.cause ? this.clock.now() + backOff(attempts) : undefined,
    };
  }
}
