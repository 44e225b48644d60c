import type { Sql } from '#database';
import type { Viewer } from '../identities/caller.js';
import { Message, type Topic } from './message.entity.js';
import { MESSAGE_COLUMNS, type MessageRow } from './message.shape.js';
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

export function findTopicMessages(
  sql: Sql,
  topicId: string,
  viewer: Viewer,
  afterSeq: number,
  limit: number,
): Promise<MessageRow[]> {
  // A range on the topic, not an equality: given that, the planner may walk all messages in `seq` order.
  // The subqueries hide the values from it, or it would plan every page anew, which costs as much as reading it.
  return sql.prepared(
    `SELECT ${MESSAGE_COLUMNS} FROM agora.messages m, (SELECT visible FROM agora.topics WHERE topic_id = $1 LIMIT 1) t
     WHERE (m.topic_id, m.seq) > ((SELECT $1::text), $3) AND m.topic_id <= (SELECT $1) AND ${visibleTo('$2')}
     ORDER BY m.topic_id, m.seq LIMIT (SELECT $4::int)`,
    [topicId, viewer, afterSeq, limit],
  );
}
