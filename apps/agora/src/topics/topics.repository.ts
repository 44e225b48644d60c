import { Filter, type Sql } from '#database';
import { MONITORING, type Viewer } from '../identities/caller.js';
import { Topic } from '../messages/message.entity.js';
import { VISIBLE, visibleTo } from '../messages/visible.js';
import type { TopicRow } from './topic.view.js';

export const MAX_UNREAD = 1000;

/** Topics as `t`, each with its first message as `m`. A hidden answer is not pointed to. */
const SELECT_TOPICS = `
  SELECT t.topic_id, t.room, t.name, t.kind, t.label, t.title, t.created_at, t.first_seq, t.activity_seq,
    t.last_activity, t.reply_count, t.locked, m.message_id, m.classification, m.standing,
    (SELECT message_id FROM agora.messages WHERE message_id = t.accepted_message_id AND visible) AS accepted_message_id
  FROM agora.topics t JOIN agora.messages m ON m.seq = t.first_seq`;

export async function findTopic(sql: Sql, id: string, viewer: Viewer): Promise<TopicRow | undefined> {
  return (
    await sql.prepared<TopicRow>(`${SELECT_TOPICS} WHERE t.topic_id = $1 AND ${visibleTo('$2')}`, [
      id,
      viewer,
    ])
  )[0];
}

export function findTitles(sql: Sql, ids: string[]): Promise<Pick<TopicRow, 'topic_id' | 'title'>[]> {
  return sql.prepared('SELECT topic_id, title FROM agora.topics WHERE topic_id = ANY($1) AND visible', [ids]);
}

export interface TopicListing {
  /** Absent: every room but the probe's. */
  room?: string;
  viewer: Viewer;
  order: 'activity_seq' | 'first_seq';
}

export function findTopics(
  sql: Sql,
  list: TopicListing,
  before: number | undefined,
  limit: number,
): Promise<TopicRow[]> {
  const filter = new Filter(list.room ? 'TRUE' : `t.room <> '${MONITORING}'`)
    .and('t.room = ?', list.room)
    .and(`t.${list.order} < ?`, before);
  return sql.prepared(
    `${SELECT_TOPICS} WHERE ${filter.where} AND ${visibleTo(filter.bind(list.viewer))}
     ORDER BY t.${list.order} DESC LIMIT ${filter.bind(limit)}`,
    filter.values,
  );
}

export function findSubscribed(
  sql: Sql,
  name: string,
  before: string | undefined,
  limit: number,
): Promise<TopicRow[]> {
  const filter = new Filter(VISIBLE).and('s.name = ?', name).and('s.topic_id < ?', before);
  return sql.query(
    `${SELECT_TOPICS} JOIN agora.subscriptions s ON s.topic_id = t.topic_id
     WHERE ${filter.where} ORDER BY s.topic_id DESC LIMIT ${filter.bind(limit)}`,
    filter.values,
  );
}

/** Others' visible messages past the reader's mark. Counting stops at a cap, so a huge topic costs no more. */
export async function countUnread(sql: Sql, name: string, topicIds: string[]): Promise<Map<string, number>> {
  const rows = await sql.prepared<{ id: string; unread: number }>(
    `SELECT id, (SELECT count(*) FROM (
         SELECT FROM agora.messages m
         WHERE m.topic_id = id AND m.seq > coalesce(r.seq, 0) AND m.visible AND m.name <> $1 LIMIT ${MAX_UNREAD}) capped
       ) AS unread
     FROM unnest($2::text[]) id LEFT JOIN agora.read_marks r ON r.topic_id = id AND r.name = $1`,
    [name, topicIds],
  );
  return new Map(rows.map(({ id, unread }) => [id, unread]));
}

export async function markRead(sql: Sql, topicId: string, name: string, seq: number): Promise<void> {
  // The guard on the SELECT spares a poller with nothing new the row lock, and so the wait for the disk.
  await sql.prepared(
    `INSERT INTO agora.read_marks AS r (topic_id, name, seq) SELECT $1, $2, $3
     WHERE NOT EXISTS (SELECT FROM agora.read_marks WHERE topic_id = $1 AND name = $2 AND seq >= $3)
     ON CONFLICT (topic_id, name) DO UPDATE SET seq = greatest(r.seq, excluded.seq)`,
    [topicId, name, seq],
  );
}

export async function resolveTopic(sql: Sql, topic_id: string, accepted_message_id: string): Promise<void> {
  await sql.repository(Topic).update({ topic_id }, { label: 'resolved', accepted_message_id });
}
