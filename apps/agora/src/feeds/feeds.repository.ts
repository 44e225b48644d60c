import { Filter, type Sql, withinBytes } from '#database';
import type { Audience } from '../access/audience.js';
import { readable, type ReadOptions, shownInAnyRoom } from '../access/readable.js';
import { checkScope, type Scene, type Scope, scoped } from '../events/events.repository.js';
import { MESSAGE_BYTES, MESSAGE_COLUMNS, type MessageRow } from '../messages/message.view.js';

/** The messages of the log, for the flat list and its long poll. */
export function findFlat(
  sql: Sql,
  audience: Audience,
  scope: Scope & ReadOptions,
  order: 'ASC' | 'DESC',
  past: number | undefined,
  limit: number,
  bytes: number,
): Promise<MessageRow[]> {
  const filter = scoped(scope).and(`e.seq ${order === 'ASC' ? '>' : '<'} ?`, past);
  const source = readable(audience, filter.values, scope);
  const { knownEvents, messages } = source;
  checkScope(filter, scope, source, source.topics);
  const query = `SELECT ${MESSAGE_COLUMNS} FROM ${knownEvents} e, LATERAL (SELECT * FROM ${messages} m WHERE seq = e.seq LIMIT 1) m
     WHERE e.type = 'message.created' AND ${filter.where} ORDER BY e.seq ${order} LIMIT ${filter.bind(limit)}`;
  return sql.query(withinBytes(query, MESSAGE_BYTES, filter.bind(bytes)), filter.values);
}

/** An event of the stream. One that hides a message holds only its ID. */
export interface StreamEntry extends MessageRow, Scene {
  /** Its place in the log, which for a change is later than the message's own. */
  position: number;
  shown: boolean;
}

/** Who reads the log for a stream: one reader in its own scope, or the process for all of them. */
export type LogReader = { audience: Audience; scope: Scope } | 'all';

/** A message is given only if it is visible now. */
export function findLog(
  sql: Sql,
  reader: LogReader,
  after: number,
  upTo: number,
  limit: number,
  bytes: number,
): Promise<StreamEntry[]> {
  const filter = (reader === 'all' ? new Filter() : scoped(reader.scope)).and(
    'e.seq > ? AND e.seq <= ?',
    after,
    upTo,
  );
  const source = reader === 'all' ? shownInAnyRoom() : readable(reader.audience, filter.values);
  const { knownEvents, messages } = source;
  if (reader !== 'all') checkScope(filter, reader.scope, source);
  // The event's columns come second, and so stand in for those of a message that is not given.
  const query = `SELECT ${MESSAGE_COLUMNS}, e.seq AS position, m.seq IS NOT NULL AS shown, e.message_id, e.room, e.private, e.topic_id
     FROM ${knownEvents} e LEFT JOIN LATERAL (
       SELECT * FROM ${messages} m WHERE e.type <> 'message.hidden' AND message_id = e.message_id LIMIT 1) m ON true
     WHERE e.type LIKE 'message.%' AND (e.type = 'message.hidden' OR m.seq IS NOT NULL) AND ${filter.where}
     ORDER BY e.seq LIMIT ${filter.bind(limit)}`;
  return sql.query(withinBytes(query, MESSAGE_BYTES, filter.bind(bytes)), filter.values);
}
