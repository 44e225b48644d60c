import { Filter, type Sql } from '#database';
import { MONITORING } from '../identities/caller.js';
import { MESSAGE_COLUMNS, type MessageRow } from '../messages/message.view.js';
import { MESSAGES, VISIBLE } from '../messages/visible.js';

/** With neither, a feed holds every room but the probe's. */
export interface Scope {
  room?: string;
  topic?: string;
}

export function inScope({ room, topic }: Scope, message: Pick<MessageRow, 'room' | 'topic_id'>): boolean {
  if (!room && !topic) return message.room !== MONITORING;
  return (!room || room === message.room) && (!topic || topic === message.topic_id);
}

function scoped({ room, topic }: Scope): Filter {
  return new Filter(room || topic ? 'TRUE' : `m.room <> '${MONITORING}'`)
    .and('m.room = ?', room)
    .and('m.topic_id = ?', topic);
}

export function findFlat(
  sql: Sql,
  scope: Scope,
  order: 'ASC' | 'DESC',
  past: number | undefined,
  limit: number,
): Promise<MessageRow[]> {
  const filter = scoped(scope).and(`m.seq ${order === 'ASC' ? '>' : '<'} ?`, past);
  return sql.query(
    `SELECT ${MESSAGE_COLUMNS} FROM ${MESSAGES} WHERE ${filter.where} AND ${VISIBLE}
     ORDER BY m.seq ${order} LIMIT ${filter.bind(limit)}`,
    filter.values,
  );
}

export interface LogEntry extends MessageRow {
  /** Its place in the log, which for a change is later than the message's own. */
  position: number;
  shown: boolean;
}

/** Messages and changes of visibility in commit order. A message is given only if it is visible now. */
export function findLog(
  sql: Sql,
  scope: Scope | 'all',
  after: number,
  upTo: number,
  limit: number,
): Promise<LogEntry[]> {
  const filter = scope === 'all' ? new Filter() : scoped(scope);
  const [from, to, most] = [after, upTo, limit].map((value) => filter.bind(value));
  return sql.query(
    `(SELECT m.seq AS position, true AS shown, ${MESSAGE_COLUMNS} FROM ${MESSAGES}
      WHERE m.seq > ${from} AND m.seq <= ${to} AND ${filter.where} AND ${VISIBLE} ORDER BY m.seq LIMIT ${most})
     UNION ALL
     (SELECT c.seq, c.shown, ${MESSAGE_COLUMNS} FROM ${MESSAGES} JOIN agora.visibility_changes c ON c.message_seq = m.seq
      WHERE c.seq > ${from} AND c.seq <= ${to} AND ${filter.where} AND (NOT c.shown OR ${VISIBLE}) ORDER BY c.seq LIMIT ${most})
     ORDER BY position LIMIT ${most}`,
    filter.values,
  );
}
