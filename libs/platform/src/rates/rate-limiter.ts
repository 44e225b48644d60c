import { Settings } from '#config';
import { Clock, MINUTE, Refusal, SECOND } from '#core';
import { Batcher, Database, type Transaction } from '#database';
import type { RateLimit } from '#http';
import { Jobs } from '../jobs/jobs.js';
import type { RateCounter } from './rate-counter.entity.js';
import {
  commitCharges,
  commitOverdraft,
  countCharges,
  findCounters,
  purgeCounters,
} from './rates.repository.js';
import type { HeaderSink, Payer, Tab } from './tab.js';
import { Injectable } from '@nestjs/common';

export type { HeaderSink, Payer, RateLimit, Tab };

const keyOf = (limit: RateLimit, { subject }: Payer): string => `${limit.name}:${subject}`;

export const FAILED_AUTHENTICATIONS: RateLimit = { name: 'failed authentications', perMinute: 60 };

/** Counts in the database, so replicas share limits. A window opens at its first request and never grows. */
@Injectable()
export class RateLimiter {
  private readonly charges = new Batcher((keys: string[]) => countCharges(this.db, keys, this.clock.now()));

  constructor(
    private readonly db: Database,
    private readonly clock: Clock,
    private readonly settings: Settings,
    jobs: Jobs,
  ) {
    jobs.register({
      name: 'purge-rate-counters',
      every: 5 * MINUTE,
      run: () => purgeCounters(db, clock.now()),
    });
  }

  /** The limit as enforced, after STOA_RATE_LIMIT_SCALE. */
  allowance(limit: RateLimit, times = 1): number {
    return Math.max(1, Math.round(limit.perMinute * times * this.settings.rateLimitScale));
  }

  /** Commits on its own, so a request that is refused later still pays. Never call it in a transaction. */
  async charge(limit: RateLimit, payer: string | Payer, reply?: HeaderSink): Promise<void> {
    const who = typeof payer === 'string' ? { subject: payer } : payer;
    const refusal = this.judge(limit, who, await this.charges.add(keyOf(limit, who)), reply);
    if (refusal) throw refusal;
  }

  async openTab(tx: Transaction, limit: RateLimit, payers: Payer[]): Promise<Tab> {
    const now = this.clock.now();
    const keys = [...new Set(payers.map((payer) => keyOf(limit, payer)))];
    const counters = new Map(
      (await findCounters(tx, this.db.schema, keys, now)).map((row) => [row.key, row]),
    );
    const spent: string[] = [];
    return {
      spend: (payer, reply) => {
        const key = keyOf(limit, payer);
        const { used, resets_at } = counters.get(key) ?? { used: 0, resets_at: now + MINUTE };
        const counter = { key, used: used + 1, resets_at };
        const refusal = this.judge(limit, payer, counter, reply);
        if (refusal) return refusal;
        counters.set(key, counter);
        spent.push(key);
        return null;
      },
      close: () => {
        if (spent.length > 0) commitCharges(tx, this.db.schema, spent, now);
      },
    };
  }

  /** One charge, which commits with the transaction or not at all. */
  async spend(tx: Transaction, limit: RateLimit, payer: Payer): Promise<void> {
    const tab = await this.openTab(tx, limit, [payer]);
    const refusal = tab.spend(payer);
    if (refusal) throw refusal;
    tab.close();
  }

  /** Further charges for a request that has paid one. What passes the allowance keeps its window open, in proportion. */
  overdraw(tx: Transaction, limit: RateLimit, payer: Payer, count: number): void {
    commitOverdraft(tx, this.db.schema, keyOf(limit, payer), count, this.allowance(limit, payer.times));
  }

  private judge(
    limit: RateLimit,
    payer: Payer,
    { used, resets_at }: RateCounter,
    reply?: HeaderSink,
  ): Refusal | null {
    const allowance = this.allowance(limit, payer.times);
    const wait = Math.max(1, Math.ceil((resets_at - this.clock.now()) / SECOND));
    reply?.header('ratelimit-limit', allowance);
    reply?.header('ratelimit-remaining', Math.max(0, allowance - used));
    reply?.header('ratelimit-reset', wait);
    if (used <= allowance) return null;
    const per = payer.per ?? limit.per ?? 'source';
    const message = `The limit is ${allowance} ${limit.name} a minute per ${per}. Retry in ${wait} seconds.`;
    return new Refusal(429, 'rate_limited', message, { retry_after: wait });
  }
}
