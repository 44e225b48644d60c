import { Database } from '#database';
import type { Audience } from '../access/audience.js';
import { Injectable } from '@nestjs/common';
import { Semaphore } from 'async-mutex';

/** The embedded database runs one statement at a time, and any other request would queue behind every search let in. */
const AT_ONCE = { postgres: 3, embedded: 1 };

/** Lets only a few searches use the database at once. Whoever has the fewest under way goes first. */
@Injectable()
export class Turns {
  private readonly seats: Semaphore;
  private readonly underWay = new Map<string | null, number>();

  constructor(db: Database) {
    this.seats = new Semaphore(AT_ONCE[db.store.kind]);
  }

  async take<T>({ name }: Audience, work: () => Promise<T>): Promise<T> {
    const ahead = this.underWay.get(name) ?? 0;
    this.underWay.set(name, ahead + 1);
    try {
      return await this.seats.runExclusive(work, 1, -ahead);
    } finally {
      const left = (this.underWay.get(name) ?? 1) - 1;
      if (left > 0) this.underWay.set(name, left);
      else this.underWay.delete(name);
    }
  }
}
