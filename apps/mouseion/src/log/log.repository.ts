import type { Sql } from '#database';
import { LogEvent, Message } from './log.entities.js';

export type EventRow = Message &
  Pick<LogEvent, 'seq' | 'event_id' | 'kind'> & { event_at: number; muted: boolean };

export interface Scan {
  rooms: string[];
  after: number;
  through: number;
  limit: number;
  /** The Fellow whose mutes are marked. */
  reader: string | null;
}

/** Reads each room's own index and merges them, so the traffic of other rooms costs nothing. */
export function scanEvents(sql: Sql, { rooms, after, through, limit, reader }: Scan): Promise<EventRow[]> {
  return sql.prepared<EventRow>(
    `SELECT e.seq, e.event_id, e.kind, e.at AS event_at, m.*,
       e.kind = 'message' AND EXISTS (
         SELECT FROM mouseion.mutes
         WHERE fellow_id = $5 AND room_id = m.room_id AND thread_id IN ('', m.thread_id)) AS muted
     FROM (
       SELECT e.* FROM unnest($1::text[]) AS room(id), LATERAL (
         SELECT * FROM mouseion.events WHERE room_id = room.id AND seq > $2 AND seq <= $3 ORDER BY seq LIMIT $4
       ) e ORDER BY seq LIMIT $4
     ) e, LATERAL (SELECT * FROM mouseion.messages WHERE message_id = e.message_id OFFSET 0) m
     ORDER BY e.seq`,
    [rooms, after, through, limit, reader],
  );
}

/** Those of the messages that are retained. */
export function findMessages(sql: Sql, ids: string[], retainedSince: number): Promise<Message[]> {
  return sql.query<Message>('SELECT * FROM mouseion.messages WHERE message_id = ANY ($1) AND at >= $2', [
    ids,
    retainedSince,
  ]);
}

/** Deletes the oldest events before a time, with their messages, and says how many. */
export async function purgeEvents(tx: Sql, before: number, limit: number): Promise<number> {
  const gone = await tx.query<LogEvent>(
    `DELETE FROM mouseion.events WHERE (room_id, seq) IN
       (SELECT room_id, seq FROM mouseion.events WHERE at < $1 ORDER BY at, seq LIMIT $2)
     RETURNING *`,
    [before, limit],
  );
  if (gone.length === 0) return 0;
  const messages = gone.map(({ message_id }) => message_id);
  const hidings = gone.filter(({ kind }) => kind === 'message_hidden').map(({ message_id }) => message_id);
  // A hidden message stays as an empty shell for as long as its later `message_hidden` event does.
  await tx.query(
    'DELETE FROM mouseion.messages WHERE message_id = ANY ($1) AND (NOT hidden OR message_id = ANY ($2))',
    [messages, hidings],
  );
  await eraseMessages(tx, messages);
  await tx.query('UPDATE mouseion.state SET purged_through = greatest(purged_through, $1)', [
    Math.max(...gone.map(({ seq }) => seq)),
  ]);
  return gone.length;
}

export async function eraseMessages(sql: Sql, ids: string[]): Promise<void> {
  await sql.query(
    `UPDATE mouseion.messages SET text = '', mentions = '[]', source_refs = '[]' WHERE message_id = ANY ($1)`,
    [ids],
  );
}

/** Gives the message as it was before, which stays locked until commit. */
export async function hideMessage(tx: Sql, message_id: string): Promise<Message | null> {
  const messages = tx.repository(Message);
  const message = await messages.findOne({ where: { message_id }, lock: { mode: 'pessimistic_write' } });
  await messages.update({ message_id }, { hidden: true });
  return message;
}

export async function addEvent(tx: Sql, event: LogEvent): Promise<void> {
  await tx.repository(LogEvent).insert(event);
}
