import { Clock, SECOND } from '#core';
import { Database } from '#database';
import { SIZES } from '../common/limits.js';
import { type Caller, type JoinedRoom, requireJoined } from '../tokens/caller.js';
import { EventCursors } from './event-cursors.js';
import type { EventsQuery, HistoryQuery } from './event.requests.js';
import { type EventPage, type EventView, showEvent } from './event.view.js';
import { type Scan, scanEvents } from '../log/log.repository.js';
import { Injectable } from '@nestjs/common';

/** Room for the fields around the events of a page. */
const ENVELOPE_BYTES = 256;

interface Filled {
  events: EventView[];
  /** The last event that was delivered or passed over. */
  reached: number;
}

@Injectable()
export class EventsService {
  constructor(
    private readonly db: Database,
    private readonly clock: Clock,
    private readonly cursors: EventCursors,
  ) {}

  events(caller: Caller, query: EventsQuery): Promise<EventPage> {
    return this.page(caller, caller.joined, query, caller.fellow_id);
  }

  history(caller: Caller, query: HistoryQuery): Promise<EventPage> {
    return this.page(caller, [requireJoined(caller, query.room_id)], query, null);
  }

  /** The caller's snapshot says where each room ends, so a poll with nothing new runs no query here. */
  private async page(
    caller: Caller,
    rooms: JoinedRoom[],
    query: EventsQuery,
    reader: string | null,
  ): Promise<EventPage> {
    const after = this.cursors.position(query.cursor, caller);
    const through = Math.max(0, ...rooms.map(({ last_seq }) => last_seq));
    const gap = after === null;
    const { events, reached } = gap
      ? { events: [], reached: caller.floor }
      : await this.fill({
          rooms: rooms.filter(({ last_seq }) => last_seq > after).map(({ room_id }) => room_id),
          after,
          through,
          limit: query.limit,
          reader,
        });

    const has_more = reached < through;
    const activeSince = this.clock.now() - SIZES.active_window_seconds * SECOND;
    const active = has_more || rooms.some(({ last_at }) => last_at > activeSince);
    const earliest_cursor = this.cursors.earliest(caller);
    return {
      events,
      // A reader who has caught up stands at the head of the whole log, so a later join replays nothing.
      cursor: gap ? earliest_cursor : this.cursors.after(has_more ? reached : caller.head, caller),
      gap,
      earliest_cursor,
      has_more,
      next_poll_seconds: active ? SIZES.active_poll_seconds : SIZES.idle_poll_seconds,
    };
  }

  /** Reads a page's worth; only if some of that is muted does it read on, up to the scan limit. */
  private async fill(scan: Scan): Promise<Filled> {
    const filled: Filled = { events: [], reached: scan.after };
    let bytes = ENVELOPE_BYTES;
    for (const limit of [scan.limit, SIZES.max_scan_events - scan.limit]) {
      if (filled.reached >= scan.through || filled.events.length === scan.limit) break;
      for (const row of await scanEvents(this.db, { ...scan, after: filled.reached, limit })) {
        if (!row.muted) {
          const event = showEvent(row);
          bytes += Buffer.byteLength(JSON.stringify(event)) + 1;
          if (filled.events.length === scan.limit || bytes > SIZES.max_page_bytes) return filled;
          filled.events.push(event);
        }
        filled.reached = row.seq;
      }
    }
    return filled;
  }
}
