import type { Refusal } from '#core';
import { type Sql, type Transaction, withinBytes } from '#database';
import { type Audience, OPERATOR } from '../access/audience.js';
import { mayUse, readable, readableByEach, type ReadOptions } from '../access/readable.js';
import { guestOutside, orThrow } from '../common/refusals.js';
import type { Caller } from '../identities/caller.js';
import type { Message, Topic, TopicKind } from './message.entity.js';
import { MESSAGE_BYTES, MESSAGE_COLUMNS, type MessageRow } from './message.view.js';

/** What a write needs to know of a topic. */
export type TopicState = Pick<
  Topic,
  | 'topic_id'
  | 'room'
  | 'private'
  | 'name'
  | 'kind'
  | 'label'
  | 'locked'
  | 'visible'
  | 'last_activity'
  | 'awake_at'
  | 'accepted_message_id'
>;
export const STATE_COLUMNS =
  'topic_id, room, private, name, kind, label, locked, visible, last_activity, awake_at, accepted_message_id';

export async function findTopicState(
  sql: Sql,
  audience: Audience,
  id: string,
  options?: ReadOptions,
): Promise<TopicState | undefined> {
  const values = [id];
  const { topics } = readable(audience, values, options);
  return (
    await sql.prepared<TopicState>(`SELECT ${STATE_COLUMNS} FROM ${topics} t WHERE topic_id = $1`, values)
  )[0];
}

/** For the operator's and the server's own writes: hidden or not, in any room. */
export function lockAnyTopics(tx: Transaction, ids: string[]): Promise<TopicState[]> {
  return tx.prepared(
    `SELECT ${STATE_COLUMNS} FROM ${readable(OPERATOR, []).topics} t WHERE topic_id = ANY($1) ORDER BY topic_id FOR NO KEY UPDATE`,
    [ids],
  );
}

export interface TopicWanted {
  caller: Caller;
  topicId: string;
}

/** Locks the topics that callers would write in. For each: the topic, why not, or undefined if it cannot read it. */
export async function lockTopics(
  tx: Transaction,
  wanted: TopicWanted[],
  { kind, own }: ReadOptions & { kind?: TopicKind } = {},
): Promise<(TopicState | Refusal | undefined)[]> {
  const sorted = wanted
    .map(({ caller: { name, reach, role }, topicId }, index) => ({ index, name, reach, role, id: topicId }))
    .sort((a, b) => (a.id < b.id ? -1 : 1));
  const rows = await tx.prepared<TopicState & { index: number; usable: boolean }>(
    `SELECT p.index, t.*, ${mayUse('p', 't')} AS usable
     FROM json_to_recordset($1) AS p(index int, name text, reach text, role text, id text),
     LATERAL (SELECT ${STATE_COLUMNS} FROM ${readableByEach('p', { own }).topics} t WHERE topic_id = p.id ${kind ? `AND kind = '${kind}'` : ''} FOR NO KEY UPDATE) t`,
    [JSON.stringify(sorted)],
  );
  const locked = wanted.map((): TopicState | Refusal | undefined => undefined);
  for (const row of rows) locked[row.index] = row.usable ? row : guestOutside(row.room);
  return locked;
}

/** The lock covers all that the topic holds: read its task, fact or messages after it. */
export async function lockTopic(
  tx: Transaction,
  caller: Caller,
  topicId: string,
): Promise<TopicState | undefined> {
  return orThrow((await lockTopics(tx, [{ caller, topicId }]))[0]);
}

export async function findMessage(
  sql: Sql,
  audience: Audience,
  id: string,
  options?: ReadOptions,
): Promise<Message | undefined> {
  const values = [id];
  const { messages } = readable(audience, values, options);
  return (await sql.prepared<Message>(`SELECT * FROM ${messages} m WHERE message_id = $1`, values))[0];
}

/** Hidden or not, with its topic locked. For moderation. */
export async function lockAnyMessage(tx: Transaction, id: string): Promise<Message | undefined> {
  const seen = await findMessage(tx, OPERATOR, id);
  if (!seen) return undefined;
  return (await Promise.all([lockAnyTopics(tx, [seen.topic_id]), findMessage(tx, OPERATOR, id)]))[1];
}

export interface TopicPage {
  audience: Audience;
  topic_id: string;
  after: number;
  size: number;
}

/** The messages of each page, oldest first, and within `bytes` for each. */
export async function findTopicPages(
  sql: Sql,
  pages: TopicPage[],
  bytes: number,
  options: ReadOptions,
): Promise<MessageRow[][]> {
  const messages = readableByEach('p', options).messagesAfter('p.topic_id', 'p.after');
  const onePage = `SELECT ${MESSAGE_COLUMNS} FROM ${messages} m ORDER BY m.topic_id, m.seq LIMIT p.size`;
  const rows = await sql.prepared<MessageRow & { page: number }>(
    `SELECT p.page, ${MESSAGE_COLUMNS}, nullif(cut, 0) AS cut
     FROM json_to_recordset($1) AS p(page int, topic_id text, name text, reach text, after bigint, size int),
     LATERAL (${withinBytes(onePage, MESSAGE_BYTES, '$2')}) m`,
    [
      JSON.stringify(
        pages.map(({ audience: { name, reach }, ...wanted }, page) => ({ name, reach, page, ...wanted })),
      ),
      bytes,
    ],
  );
  const found = pages.map((): MessageRow[] => []);
  for (const row of rows) found[row.page]?.push(row);
  return found.map((messages) => messages.sort((a, b) => a.seq - b.seq));
}
