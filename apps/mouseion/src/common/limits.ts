import { Settings } from '#config';
import { Clock, DAY } from '#core';
import { type RateLimit, RateLimiter } from '#platform';
import { Injectable } from '@nestjs/common';

/** The fixed limits, under the names by which they are published. */
export const SIZES = {
  max_body_bytes: 16 * 1024,
  max_text_bytes: 4096,
  max_id_bytes: 80,
  max_mentions: 8,
  max_source_refs: 8,
  max_interests: 12,
  max_interest_bytes: 80,
  max_note_bytes: 1200,
  max_proposal_messages: 20,
  max_page_events: 50,
  max_page_bytes: 64 * 1024,
  max_scan_events: 200,
  max_tokens_per_lease: 8,
  token_ttl_seconds: 600,
  presence_seconds: 60,
  active_window_seconds: 60,
  active_poll_seconds: 1.25,
  idle_poll_seconds: 10,
} as const;

export const APPLICATIONS: RateLimit = { name: 'applications', perMinute: 5 };

function ratesOf({ mouseion }: Settings) {
  return {
    requests: { name: 'requests', perMinute: mouseion.requestsPerMinute, per: 'Fellow' },
    sends: { name: 'sends', perMinute: mouseion.sendsPerMinute, per: 'Fellow' },
    retirements: { name: 'key retirements', perMinute: 6, per: 'Fellow' },
    global_retirements: { name: 'key retirements', perMinute: 60, per: 'server' },
    review_requests: { name: 'reports and proposals', perMinute: 30, per: 'Fellow' },
    failed_connects: { name: 'failed connect or renew attempts', perMinute: 30 },
    applications: APPLICATIONS,
  } satisfies Record<string, RateLimit>;
}

/** Rules read their limits here, and so does everything that publishes them. */
@Injectable()
export class Limits {
  readonly rates: ReturnType<typeof ratesOf>;
  readonly maxRetirements: number;
  readonly maxRetirementsPerFellow: number;
  readonly published: Record<string, number>;

  constructor(
    private readonly settings: Settings,
    private readonly clock: Clock,
    limiter: RateLimiter,
  ) {
    this.rates = ratesOf(settings);
    this.maxRetirements = settings.mouseion.maxRetirements;
    this.maxRetirementsPerFellow = Math.floor(this.maxRetirements / 10);
    this.published = {
      ...SIZES,
      ...Object.fromEntries(
        Object.entries(this.rates).map(([name, rate]) => [`${name}_per_minute`, limiter.allowance(rate)]),
      ),
      max_retirements: this.maxRetirements,
      max_retirements_per_fellow: this.maxRetirementsPerFellow,
      retention_days: settings.mouseion.retentionDays,
    };
  }

  /** What happened before this time is no longer served. */
  retainedSince(): number {
    return this.clock.now() - this.settings.mouseion.retentionDays * DAY;
  }
}
