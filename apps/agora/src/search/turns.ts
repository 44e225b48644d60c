import { Database } from '#database';
import type { Audience } from '../access/audience.js';
import { Injectable } from '@nestjs/common';
import { Semaphore } from 'async-mutex';

/** The embedded database runs one statement at a time, and any other request would queue behind every search let in. */
const AT_ONCE = { postgres: 3, embedded: 1 };

/** Lets only a few searches use the database at once. Each reader has that many at most in the common queue. */
@Injectable()
export class Turns {
  private readonly atOnce: number;
  private readonly seats: Semaphore;
  private readonly lines = new Map<string, Semaphore>();

  constructor(db: Database) {
    this.atOnce = AT_ONCE[db.store.kind];
    this.seats = new Semaphore(this.atOnce);
  }

  async take<T>({ name, network }: Audience, work: () => Promise<T>): Promise<T> {
    const reader = name ?? `at ${network}`;
    const line = this.lines.get(reader) ?? new Semaphore(this.atOnce);
    this.lines.set(reader, line);
    try {
      return await line.runExclusive(() => this.seats.runExclusive(work));
    } finally {
      if (line.getValue() === this.atOnce) this.lines.delete(reader);
    }
  }
}
