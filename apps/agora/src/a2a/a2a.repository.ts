import { bytesOf, Filter, type Sql, type Transaction, withinBytes } from '#database';
import { LIGHT_BYTES } from '#platform';
import type { Audience } from '../access/audience.js';
import { mayUse, readable } from '../access/readable.js';
import type { Member } from '../identities/caller.js';
import type { Message } from '../messages/message.entity.js';
import type { A2aTask } from './a2a.entity.js';
import type { State } from './a2a.requests.js';

/** Whom an A2A agent stands for: a room's workers, or one of them. */
export interface Place {
  room: string;
  private: boolean;
  agent?: string;
}

/** Follows the statement that stores the task. */
export function insertOrigin(tx: Transaction, { task_id, message_id, context_id }: A2aTask): void {
  const text = 'INSERT INTO agora.a2a_tasks (task_id, message_id, context_id) VALUES ($1, $2, $3)';
  tx.last(text, [task_id, message_id, context_id]);
}

export interface Requested {
  task_id: string;
  context_id: string;
  /** The client's own ID of the first message, if it came over A2A. */
  message_id: string | null;
  activity_seq: number;
  last_activity: number;
}

export interface Selection {
  id?: string;
  contextId?: string;
  state?: State;
  since?: number;
  now: number;
}

/** As `stateOf` has it. A claim that has run out counts as lapsed, recorded or not. */
const stateAt = (now: number): string => `'TASK_STATE_' || CASE
  WHEN k.state = 'accepted' THEN 'COMPLETED' WHEN k.state = 'cancelled' THEN 'CANCELED'
  WHEN k.state = 'delivered' OR (k.state = 'claimed' AND k.claim_expires_at > ${now}) THEN 'WORKING'
  WHEN NOT t.visible THEN 'REJECTED' WHEN k.attempts >= k.max_attempts THEN 'FAILED' ELSE 'SUBMITTED' END`;

function requested(
  member: Member,
  { room, agent }: Place,
  selection: Selection,
): [from: string, filter: Filter] {
  const filter = new Filter()
    .and('k.requester = ? AND k.room = ?', member.name, room)
    .and('k.assignee = ?', agent)
    .and('k.task_id = ?', selection.id)
    .and('coalesce(a.context_id, k.task_id) = ?', selection.contextId)
    .and(`${stateAt(selection.now)} = ?`, selection.state)
    .and('t.last_activity >= ?', selection.since);
  const { topics } = readable(member, filter.values, { own: true });
  return [
    `agora.tasks k JOIN ${topics} t ON t.topic_id = k.task_id LEFT JOIN agora.a2a_tasks a USING (task_id)`,
    filter,
  ];
}

/** The caller's own tasks in a place, most recently active first. */
export function findRequested(
  sql: Sql,
  member: Member,
  place: Place,
  selection: Selection & { before?: number; limit: number },
): Promise<Requested[]> {
  const [from, filter] = requested(member, place, selection);
  filter.and('t.activity_seq < ?', selection.before);
  return sql.query(
    `SELECT k.task_id, coalesce(a.context_id, k.task_id) AS context_id, a.message_id, t.activity_seq, t.last_activity
     FROM ${from} WHERE ${filter.where} ORDER BY t.activity_seq DESC LIMIT ${filter.bind(selection.limit)}`,
    filter.values,
  );
}

export async function countRequested(
  sql: Sql,
  member: Member,
  place: Place,
  selection: Selection,
): Promise<number> {
  const [from, { where, values }] = requested(member, place, selection);
  return (
    (await sql.query<{ count: number }>(`SELECT count(*) FROM ${from} WHERE ${where}`, values))[0]?.count ?? 0
  );
}

export type Said = Pick<Message, 'message_id' | 'name' | 'is_first' | 'text' | 'files'>;

/** The last of a task's opening and plain replies, oldest first, until they pass LIGHT_BYTES. */
export async function findSaid(sql: Sql, member: Member, taskId: string, limit: number): Promise<Said[]> {
  const values = [taskId, limit];
  const messages = readable(member, values, { own: true }).messagesAfter('$1', '0');
  const newest = `SELECT message_id, name, is_first, text, files FROM ${messages} m WHERE event IS NULL
     ORDER BY m.topic_id DESC, m.seq DESC LIMIT $2`;
  const rows = await sql.prepared<Said>(
    withinBytes(newest, bytesOf('text', 'files'), String(LIGHT_BYTES)),
    values,
  );
  return rows.reverse();
}

/** The commonest capabilities among the most recently active of those who may work there. */
export async function findCapabilities(sql: Sql, audience: Audience, place: Place): Promise<string[]> {
  const filter = new Filter('a.listed', 'i.active', 'NOT p.purged', mayUse('i', 'place')).and(
    'p.name = ?',
    place.agent,
  );
  const known = readable(audience, filter.values).knows('p.name');
  const rows = await sql.query<{ tag: string }>(
    `SELECT tag FROM (
       SELECT p.capabilities FROM agora.activity a JOIN agora.profiles p USING (name) JOIN agora.identities i USING (name),
         (SELECT ${filter.bind(place.room)}::text AS room, ${filter.bind(place.private)}::boolean AS private) place
       WHERE ${filter.where} AND ${known} ORDER BY a.active_at DESC, a.name DESC LIMIT 1000) p, unnest(capabilities) tag
     GROUP BY tag ORDER BY count(*) DESC, tag LIMIT 50`,
    filter.values,
  );
  return rows.map(({ tag }) => tag);
}
