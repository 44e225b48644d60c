import { Database } from '#database';
import { Cursors, EventOrder, type OpenPage } from '#platform';
import type { Audience } from '../access/audience.js';
import { Seats } from '../common/seats.js';
import { keyOf } from './event-log.js';
import type { LoggedEvent } from './event.entity.js';
import type { EventQuery } from './event.requests.js';
import { type EventView, eventView } from './event.view.js';
import { type EventPosition, findEvents, pastAll } from './events.repository.js';
import { Injectable } from '@nestjs/common';
import type { FastifyReply } from 'fastify';

const SCOPE = 'events';
/** The most numbers that one page looks through. */
const STRETCH = 100_000;

@Injectable()
export class EventsService {
  constructor(
    private readonly db: Database,
    private readonly order: EventOrder,
    private readonly cursors: Cursors,
    private readonly seats: Seats,
  ) {}

  /** Oldest first. A cursor is a place in the whole log, so it holds under other filters too. */
  async list(query: EventQuery, audience: Audience, reply: FastifyReply): Promise<OpenPage<EventView>> {
    let after = await this.start(query);
    const read = async (): Promise<OpenPage<EventView>> => {
      const { events, reached, more } = await this.read(query, audience, after);
      // A wait goes on from here, and does not look through the same stretch again.
      after = reached;
      const cursor = this.cursors.encode(SCOPE, reached);
      return { items: events.map(eventView), next_cursor: more ? cursor : null, resume_cursor: cursor };
    };
    return this.seats.longPoll(reply, query.wait, {
      keys: [keyOf(query)],
      read,
      isReady: ({ items, next_cursor }) => items.length > 0 || next_cursor !== null,
    });
  }

  private async start({ cursor, from }: EventQuery): Promise<EventPosition> {
    if (cursor !== undefined) return this.cursors.decode<EventPosition>(SCOPE, cursor);
    return pastAll(from === 'now' ? await this.order.head() : 0);
  }

  private async read(
    { room, topic, type: types, limit }: EventQuery,
    audience: Audience,
    after: EventPosition,
  ): Promise<{ events: LoggedEvent[]; reached: EventPosition; more: boolean }> {
    const head = await this.order.head();
    const upTo = Math.min(head, after[0] + STRETCH);
    const found = await findEvents(this.db, audience, { room, topic, types, after, upTo, limit: limit + 1 });
    const last = found.length > limit ? found[limit - 1] : undefined;
    return {
      events: found.slice(0, limit),
      reached: last ? [last.seq, last.part] : pastAll(upTo),
      more: last !== undefined || upTo < head,
    };
  }
}
