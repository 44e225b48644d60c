import { Settings } from '#config';
import { Refusal } from '#core';
import { Sources, type Wait, Wakeups } from '#platform';
import type { Audience } from '../access/audience.js';
import { House } from '../access/house.js';
import { Injectable } from '@nestjs/common';
import type { FastifyReply } from 'fastify';

/** How many may be open at once on one process. STOA_RATE_LIMIT_SCALE raises the share of one source. */
const SEATS = {
  streams: { total: 20_000, perSource: 200 },
  'long polls': { total: 1000, perSource: 100 },
  uploads: { total: 100, perSource: 25 },
  'signed-out forms': { total: 25, perSource: 5 },
  downloads: { total: 120, perSource: 40 },
};

export interface Seat {
  /** Whom its policy admitted. */
  principal: unknown;
  /** Ends it early. A long poll is answered with the refusal. */
  evict(refusal: Refusal): void;
}

/** Bounds the requests that stay open, since each holds memory and a socket. */
@Injectable()
export class Seats {
  private readonly taken = new Map<string, number>();
  readonly held = new Set<Seat>();

  constructor(
    private readonly settings: Settings,
    private readonly house: House,
    private readonly sources: Sources,
    private readonly wakeups: Wakeups,
  ) {}

  count(kind: keyof typeof SEATS): number {
    return this.taken.get(kind) ?? 0;
  }

  /** Holds a seat until the reply closes. The signal aborts then. */
  take(kind: keyof typeof SEATS, reply: FastifyReply): AbortSignal {
    // A client that left during authentication has had its `close` event already.
    if (reply.raw.destroyed) return AbortSignal.abort();
    const { principal } = reply.request;
    const name = this.house.rules.rates.per === 'identity' && (principal as Audience | null)?.name;
    const own = `${kind} ${name ? `@${name}` : this.sources.of(reply.request)}`;
    const share = Math.floor(SEATS[kind].perSource * Math.max(1, this.settings.rateLimitScale));
    if ((this.taken.get(own) ?? 0) >= share) {
      const message = `One ${name ? 'identity' : 'source'} may hold ${share} ${kind} open. Close one, then retry.`;
      throw new Refusal(429, 'too_many_open', message, { retry_after: 5 });
    }
    if (this.count(kind) >= SEATS[kind].total) {
      const message = `This server holds its limit of ${SEATS[kind].total} ${kind}. Retry shortly${kind === 'long polls' ? ', or read without waiting' : ''}.`;
      throw new Refusal(429, 'too_many_open', message, { retry_after: 5 });
    }
    const closed = new AbortController();
    this.add([kind, own], 1);
    const seat = { principal, evict: (refusal: Refusal) => closed.abort(refusal) };
    this.held.add(seat);
    reply.raw.once('close', () => {
      this.add([kind, own], -1);
      this.held.delete(seat);
      closed.abort();
    });
    return closed.signal;
  }

  /** Reads at once when `seconds` is absent or 0, and otherwise waits in a seat. */
  async longPoll<T>(
    reply: FastifyReply,
    seconds: number | undefined,
    wait: Omit<Wait<T>, 'seconds'>,
  ): Promise<T> {
    if (!seconds) return wait.read();
    const signal = this.take('long polls', reply);
    const result = await this.wakeups.waitFor({ ...wait, seconds: signal.aborted ? 0 : seconds, signal });
    if (signal.reason instanceof Refusal) throw signal.reason;
    return result;
  }

  private add(keys: string[], change: number): void {
    for (const key of keys) {
      const count = (this.taken.get(key) ?? 0) + change;
      if (count > 0) this.taken.set(key, count);
      else this.taken.delete(key);
    }
  }
}
