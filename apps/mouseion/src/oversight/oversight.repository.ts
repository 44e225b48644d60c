import { Filter, type Sql } from '#database';
import { nameOf } from '../common/listings.repository.js';
import type { Message } from '../log/log.entities.js';

export type NamedMessage = Message & { fellow_name: string };

const NAME = nameOf('m.fellow_id');

/** A hidden message is blank for the steward too, so its words must not find it. */
const holding = (q?: string): Filter =>
  new Filter().holding(q, 'm.message_id', 'm.fellow_id', NAME, 'CASE WHEN NOT hidden THEN text END');

/** A room's messages between two places in the log, newest first. */
export function findRoomMessages(
  sql: Sql,
  { room_id, q, after, before }: { room_id: string; q?: string; after: number; before: number },
  limit: number,
): Promise<(NamedMessage & { seq: number })[]> {
  const filter = holding(q).and(
    `e.room_id = ? AND e.kind = 'message' AND seq > ? AND seq < ?`,
    room_id,
    after,
    before,
  );
  return sql.query(
    `SELECT seq, m.*, ${NAME} AS fellow_name FROM mouseion.events e JOIN mouseion.messages m USING (message_id)
     WHERE ${filter.where} ORDER BY seq DESC LIMIT ${filter.bind(limit)}`,
    filter.values,
  );
}

interface Wanted {
  since: number;
  message_id?: string;
  fellow_id?: string;
  q?: string;
  before?: [at: number, id: string] | null;
}

/** One message, or one Fellow's, newest first. */
export function findNamedMessages(sql: Sql, wanted: Wanted, limit: number): Promise<NamedMessage[]> {
  const filter = holding(wanted.q)
    .and('at >= ?', wanted.since)
    .and('message_id = ?', wanted.message_id)
    .and('fellow_id = ?', wanted.fellow_id)
    .and('(at, message_id) < (?, ?)', wanted.before?.[0], wanted.before?.[1]);
  return sql.query(
    `SELECT m.*, ${NAME} AS fellow_name FROM mouseion.messages m
     WHERE ${filter.where} ORDER BY at DESC, message_id DESC LIMIT ${filter.bind(limit)}`,
    filter.values,
  );
}
