import { Clock } from '#core';
import { Database, type Transaction } from '#database';
import { EventOrder } from '#platform';
import { OPERATOR } from '../access/audience.js';
import { insertEvents } from './changes.repository.js';
import type { LoggedEvent } from './event.entity.js';
import {
  findCursor,
  findEvents,
  type Happening,
  pastAll,
  saveCursor,
  type Scope,
} from './events.repository.js';
import { Injectable } from '@nestjs/common';

/** The wake-up keys that an event touches. */
export const FEED_KEY = 'feed';
const roomKey = (room: string): string => `room:${room}`;
const topicKey = (topicId: string): string => `topic:${topicId}`;
export const keyOf = ({ room, topic }: Scope): string =>
  topic ? topicKey(topic) : room ? roomKey(room) : FEED_KEY;

/** The most numbers that a follower looks through in one statement. */
const STRETCH = 20_000;

export interface Follower {
  name: string;
  types: string[];
  /** How many events it takes at a time. */
  batch: number;
  /** Gets each event at least once, of every room, hidden or not. If it throws, they come again. */
  handle(events: LoggedEvent[]): Promise<void>;
}

/** The only writer of the log. */
@Injectable()
export class EventLog {
  constructor(
    private readonly db: Database,
    private readonly clock: Clock,
    private readonly order: EventOrder,
  ) {}

  /** Gives the place of the first, for `numberAt`. The others follow it. */
  record(tx: Transaction, happenings: Happening[]): number {
    const keys = new Set(happenings.flatMap(({ room, topic_id }) => [roomKey(room), topicKey(topic_id)]));
    const first = this.order.reserve(tx, happenings.length, [FEED_KEY, ...keys]);
    insertEvents(tx, happenings, first, this.clock.now());
    return first;
  }

  /** Brings a follower up to date from its stored cursor. Call it from a job, so that one replica does at a time. */
  async catchUp({ name, types, batch, handle }: Follower, stopping: AbortSignal): Promise<void> {
    const head = await this.order.head();
    for (let after = pastAll(await findCursor(this.db, name)); !stopping.aborted;) {
      if (after[0] >= head && after[1] === pastAll(head)[1]) return;
      const upTo = Math.min(head, after[0] + STRETCH);
      const events = await findEvents(this.db, OPERATOR, { types, after, upTo, limit: batch });
      if (events.length > 0) await handle(events);
      const last = events[batch - 1];
      after = last ? [last.seq, last.part] : pastAll(upTo);
      // A full batch may have ended between the parts of one number.
      await saveCursor(this.db, name, last ? last.seq - 1 : upTo);
    }
  }
}
