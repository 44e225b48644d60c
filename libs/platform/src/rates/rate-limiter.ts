import { Settings } from '#config';
import { Clock, MINUTE, Refusal, SECOND } from '#core';
import { Batcher, Database } from '#database';
import type { RateLimit } from '#http';
import { Jobs } from '../jobs/jobs.js';
import { countCharges, purgeCounters } from './rates.repository.js';
import { Injectable } from '@nestjs/common';

export type { RateLimit };

/** Whose counter a request is charged to. */
export interface Payer {
  subject: string;
  /** What the subject is, where the limit itself does not say. */
  per?: string;
  /** How many times the stated rate it gets. */
  times?: number;
}

export interface HeaderSink {
  header(name: string, value: number): unknown;
}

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
    const {
      subject,
      per = limit.per ?? 'source',
      times,
    } = typeof payer === 'string' ? ({ subject: payer } as Payer) : payer;
    const { used, resets_at } = await this.charges.add(`${limit.name}:${subject}`);
    const allowance = this.allowance(limit, times);
    const wait = Math.max(1, Math.ceil((resets_at - this.clock.now()) / SECOND));
    reply?.header('ratelimit-limit', allowance);
    reply?.header('ratelimit-remaining', Math.max(0, allowance - used));
    reply?.header('ratelimit-reset', wait);
    if (used <= allowance) return;
    throw new Refusal(
      429,
      'rate_limited',
      `The limit is ${allowance} ${limit.name} a minute per ${per}. Retry in ${wait} seconds.`,
      { retry_after: wait },
    );
  }
}
