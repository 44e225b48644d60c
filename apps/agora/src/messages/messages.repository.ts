import type { Sql } from '#database';
import type { Viewer } from '../identities/caller.js';
import { Message, type Topic } from './message.entity.js';
import { MESSAGE_COLUMNS, type MessageRow } from './message.view.js';
import { MESSAGES, visibleTo } from './visible.js';

/** What a write needs to know of a topic. */
export type TopicState = Pick<
  Topic,
  'topic_id' | 'room' | 'name' | 'kind' | 'locked' | 'visible' | 'last_activity'
>;

export function findTopicStates(sql: Sql, ids: string[]): Promise<TopicState[]> {
  return sql.prepared(
    `SELECT topic_id, room, name, kind, locked, visible, last_activity FROM agora.topics WHERE topic_id = ANY($1)`,
    [ids],
  );
}

export async function findVisibleTopic(
  sql: Sql,
  id: string,
  viewer: Viewer = null,
): Promise<TopicState | undefined> {
  return (await findTopicStates(sql, [id])).find(({ visible, name }) => visible || name === viewer);
}

export async function findVisibleMessage(
  sql: Sql,
  id: string,
  viewer: Viewer = null,
): Promise<(MessageRow & Pick<Message, 'is_first'>) | undefined> {
  const [row] = await sql.prepared<MessageRow & Pick<Message, 'is_first'>>(
    `SELECT ${MESSAGE_COLUMNS}, m.is_first FROM ${MESSAGES} WHERE m.message_id = $1 AND ${visibleTo('$2')}`,
    [id, viewer],
  );
  return row;
}

/** Whether visible or not. For moderation, and for an author's own replay. */
export function findAnyMessage(sql: Sql, message_id: string): Promise<Message | null> {
  return sql.repository(Message).findOneBy({ message_id });
}

export interface TopicPage {
  topic_id: string;
  viewer: Viewer;
  after: number;
  size: number;
}

/** The messages of each page, oldest first. */
export async function findTopicPages(sql: Sql, pages: TopicPage[]): Promise<MessageRow[][]> {
  // A range on the topic, not an equality: given that, the planner may walk all messages in `seq` order.
  const rows = await sql.prepared<MessageRow & { page: number }>(
    `SELECT p.page, found.* FROM json_to_recordset($1) AS p(page int, topic_id text, viewer text, after bigint, size int),
     LATERAL (SELECT visible FROM agora.topics WHERE topic_id = p.topic_id LIMIT 1) t,
     LATERAL (
       SELECT ${MESSAGE_COLUMNS} FROM agora.messages m
       WHERE (m.topic_id, m.seq) > (p.topic_id, p.after) AND m.topic_id <= p.topic_id AND ${visibleTo('p.viewer')}
       ORDER BY m.topic_id, m.seq LIMIT p.size) found`,
    [JSON.stringify(pages.map((wanted, page) => ({ ...wanted, page })))],
  );
  const found = pages.map((): MessageRow[] => []);
  for (const row of rows) found[row.page]?.push(row);
  return found.map((messages) => messages.sort((a, b) => a.seq - b.seq));
}
