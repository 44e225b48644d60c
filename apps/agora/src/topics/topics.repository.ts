import { Filter, type Sql } from '#database';
import { type Audience, OPERATOR } from '../access/audience.js';
import { type Readable, readable, type ReadOptions } from '../access/readable.js';
import { type Caller, MONITORING } from '../identities/caller.js';
import type { Topic } from '../messages/message.entity.js';
import type { ReadMark } from './read-mark.entity.js';
import type { TopicRow } from './topic.view.js';

export const MAX_UNREAD = 1000;

/** A hidden answer is not pointed to. */
export const selectTopics = ({ openings, messages }: Readable): string => `
  SELECT t.topic_id, t.room, t.name, t.kind, t.label, t.title, t.created_at, t.first_seq, t.activity_seq, t.last_activity,
    t.awake_at, t.reply_count, t.locked, CASE WHEN t.kind = 'fact' THEN t.text END AS statement, t.message_id, t.classification, t.standing, t.files,
    (SELECT message_id FROM ${messages} m WHERE message_id = t.accepted_message_id AND visible) AS accepted_message_id
  FROM ${openings} t`;

export async function findTopic(
  sql: Sql,
  audience: Audience,
  id: string,
  options?: ReadOptions,
): Promise<TopicRow | undefined> {
  const values = [id];
  return (
    await sql.prepared<TopicRow>(
      `${selectTopics(readable(audience, values, options))} WHERE t.topic_id = $1`,
      values,
    )
  )[0];
}

export function findTexts(
  sql: Sql,
  audience: Audience,
  ids: string[],
  options?: ReadOptions,
): Promise<(Pick<Topic, 'topic_id' | 'title' | 'annex'> & { statement?: string })[]> {
  const values = [ids];
  return sql.prepared(
    `SELECT topic_id, title, annex, CASE WHEN kind = 'fact' THEN text END AS statement
     FROM ${readable(audience, values, options).openings} t WHERE topic_id = ANY($1)`,
    values,
  );
}

/** How many of these the audience may read. */
export async function countTopics(sql: Sql, audience: Audience, ids: string[]): Promise<number> {
  const values = [ids];
  const text = `SELECT count(*) FROM ${readable(audience, values).topics} t WHERE topic_id = ANY($1)`;
  return (await sql.query<{ count: number }>(text, values))[0]?.count ?? 0;
}

export interface TopicListing extends ReadOptions {
  /** Absent: every room but the probe's. */
  room?: string;
  order: 'activity_seq' | 'first_seq';
}

export function findTopics(
  sql: Sql,
  audience: Audience,
  list: TopicListing,
  before: number | undefined,
  limit: number,
): Promise<TopicRow[]> {
  const filter = new Filter(list.room ? 'TRUE' : `t.room <> '${MONITORING}'`)
    .and('t.room = ?', list.room)
    .and(`t.${list.order} < ?`, before);
  return sql.prepared(
    `${selectTopics(readable(audience, filter.values, list))} WHERE ${filter.where}
     ORDER BY t.${list.order} DESC LIMIT ${filter.bind(limit)}`,
    filter.values,
  );
}

export function findSubscribed(
  sql: Sql,
  member: Caller,
  before: string | undefined,
  limit: number,
): Promise<TopicRow[]> {
  const filter = new Filter().and('s.name = ?', member.name).and('s.topic_id < ?', before);
  return sql.query(
    `${selectTopics(readable(member, filter.values))} JOIN agora.subscriptions s ON s.topic_id = t.topic_id
     WHERE ${filter.where} ORDER BY s.topic_id DESC LIMIT ${filter.bind(limit)}`,
    filter.values,
  );
}

/** Others' visible messages past the reader's mark. Only the newest are looked at, so a huge topic costs no more. */
export async function countUnread(
  sql: Sql,
  audience: Audience,
  topicIds: string[],
): Promise<Map<string, number>> {
  const values = [audience.name, topicIds];
  const messages = readable(audience, values).messagesAfter('id', 'coalesce(mark.seq, 0)');
  const rows = await sql.prepared<{ id: string; unread: number }>(
    `SELECT id, (SELECT least(count(*) FILTER (WHERE name <> $1), ${MAX_UNREAD}) FROM (
       SELECT name FROM ${messages} m ORDER BY m.topic_id DESC, m.seq DESC LIMIT ${2 * MAX_UNREAD}) newest) AS unread
     FROM unnest($2::text[]) id LEFT JOIN agora.read_marks mark ON mark.topic_id = id AND mark.name = $1`,
    values,
  );
  return new Map(rows.map(({ id, unread }) => [id, unread]));
}

export async function markRead(sql: Sql, marks: ReadMark[]): Promise<void> {
  // The guard spares a poller with nothing new the row lock, and so the wait for the disk. Sorted, against deadlocks.
  await sql.prepared(
    `INSERT INTO agora.read_marks AS r (topic_id, name, seq)
     SELECT t.topic_id, p.name, max(p.seq) FROM json_to_recordset($1) AS p(topic_id text, name text, seq bigint),
       LATERAL (SELECT topic_id FROM ${readable(OPERATOR, []).topics} t
         WHERE topic_id = p.topic_id
           AND (SELECT seq >= p.seq FROM agora.read_marks WHERE topic_id = p.topic_id AND name = p.name) IS NOT TRUE
         FOR KEY SHARE OF t SKIP LOCKED) t
     GROUP BY 1, 2 ORDER BY 1, 2
     ON CONFLICT (topic_id, name) DO UPDATE SET seq = greatest(r.seq, excluded.seq)`,
    [JSON.stringify(marks)],
  );
}
