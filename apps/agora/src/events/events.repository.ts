import { Filter, type Sql } from '#database';
import type { Audience } from '../access/audience.js';
import { type Readable, readable } from '../access/readable.js';
import { MONITORING } from '../identities/caller.js';
import { EventCursor, type LoggedEvent } from './event.entity.js';
import { Like } from 'typeorm';

/** Where something happened. */
export type Scene = Pick<LoggedEvent, 'room' | 'private' | 'topic_id'>;

export interface Happening extends Scene, Pick<LoggedEvent, 'message_id' | 'actor'> {
  types: string[];
}

/** With neither, a feed holds every room but the probe's. */
export interface Scope {
  room?: string;
  topic?: string;
}

export function inScope({ room, topic }: Scope, event: Pick<Scene, 'room' | 'topic_id'>): boolean {
  if (!room && !topic) return event.room !== MONITORING;
  return (!room || room === event.room) && (!topic || topic === event.topic_id);
}

/** The same rule, for events as `e`. */
export function scoped({ room, topic }: Scope): Filter {
  return new Filter(room || topic ? 'TRUE' : `e.room <> '${MONITORING}'`)
    .and('e.room = ?', room)
    .and('e.topic_id = ?', topic);
}

/** Has a read of one room or topic end at once if it is closed to the reader. `topics` are those that are open. */
export function checkScope(
  filter: Filter,
  { room, topic }: Scope,
  source: Readable,
  topics = source.knownTopics,
): void {
  if (room) filter.and(source.entersRoom('?'), room);
  filter.and(`EXISTS (SELECT FROM ${topics} t WHERE topic_id = ?)`, topic);
}

export type EventPosition = [seq: number, part: number];

/** Past every part of a number. */
export const pastAll = (seq: number): EventPosition => [seq, 99];

export interface EventRange extends Scope {
  types?: string[];
  after: EventPosition;
  upTo: number;
  limit: number;
}

/** Oldest first. */
export function findEvents(sql: Sql, audience: Audience, range: EventRange): Promise<LoggedEvent[]> {
  const filter = scoped(range)
    .and('e.type = ANY(?)', range.types)
    .and('(e.seq, e.part) > (?, ?) AND e.seq <= ?', ...range.after, range.upTo);
  const source = readable(audience, filter.values);
  checkScope(filter, range, source);
  return sql.query(
    `SELECT * FROM ${source.events} e WHERE ${filter.where}
     ORDER BY e.seq, e.part LIMIT ${filter.bind(range.limit)}`,
    filter.values,
  );
}

export async function findCursor(sql: Sql, name: string): Promise<number> {
  return (await sql.repository(EventCursor).findOneBy({ name }))?.seq ?? 0;
}

export async function saveCursor(sql: Sql, name: string, seq: number): Promise<void> {
  await sql.repository(EventCursor).upsert({ name, seq }, ['name']);
}

export async function dropCursor(sql: Sql, name: string): Promise<void> {
  await sql.repository(EventCursor).delete({ name });
}

/** The name of one that starts so. */
export async function findAnyCursor(sql: Sql, start: string): Promise<string | undefined> {
  return (await sql.repository(EventCursor).findOneBy({ name: Like(`${start}%`) }))?.name;
}
