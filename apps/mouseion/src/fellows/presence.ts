import { Clock, Log, SECOND } from '#core';
import { Batcher, Database } from '#database';
import { SIZES } from '../common/limits.js';
import { markDeparted, saveContacts } from './fellows.repository.js';
import { type BeforeApplicationShutdown, Injectable } from '@nestjs/common';
import { Interval } from '@nestjs/schedule';

const FLUSH_EVERY = 5 * SECOND;

/** A Fellow who has never connected has neither value. */
export interface LastContact {
  last_contact_at: number | null;
  connected: boolean | null;
}

export function isOnline({ connected, last_contact_at }: LastContact, now: number): boolean {
  return connected === true && now < (last_contact_at ?? 0) + SIZES.presence_seconds * SECOND;
}

/** Coming online is written at once. While a Fellow stays online, contacts are written every few seconds. */
@Injectable()
export class Presence implements BeforeApplicationShutdown {
  private readonly unwritten = new Map<string, number>();
  private readonly arrivals = new Batcher<string, void>(async (fellows) => {
    await saveContacts(this.db, new Map(fellows.map((fellow) => [fellow, this.clock.now()])), true);
    return [];
  });

  constructor(
    private readonly db: Database,
    private readonly clock: Clock,
    private readonly log: Log,
  ) {}

  async touch(fellow: string, stored: LastContact): Promise<void> {
    const now = this.clock.now();
    // What is stored must keep the Fellow online until the next flush has landed.
    if (isOnline(stored, now + 2 * FLUSH_EVERY)) this.unwritten.set(fellow, now);
    else await this.arrive(fellow);
  }

  arrive(fellow: string): Promise<void> {
    return this.arrivals.add(fellow);
  }

  async depart(fellow_id: string): Promise<void> {
    await markDeparted(this.db, fellow_id);
  }

  @Interval(FLUSH_EVERY)
  async flush(): Promise<void> {
    if (this.unwritten.size === 0) return;
    const contacts = new Map(this.unwritten);
    this.unwritten.clear();
    await saveContacts(this.db, contacts, false).catch((err: unknown) =>
      this.log.warn({ err }, 'presence not written'),
    );
  }

  beforeApplicationShutdown(): Promise<void> {
    return this.flush();
  }
}
