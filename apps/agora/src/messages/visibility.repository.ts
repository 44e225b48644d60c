import type { Sql } from '#database';
import type { Message } from './message.entity.js';

type Subject = Pick<Message, 'seq' | 'topic_id' | 'is_first'>;

/** What appears or vanishes with a message: itself, and with a first message the replies that may be shown. */
function affected({ is_first }: Subject): string {
  return `SELECT seq, room, name, is_first FROM agora.messages
          WHERE topic_id = $1 AND ${is_first ? '(seq = $2 OR visible)' : 'seq = $2'}`;
}

/** Moves the room's and the authors' counters. Gives the number of messages counted. */
export async function shiftCounters(sql: Sql, message: Subject, sign: 1 | -1): Promise<number> {
  const [row] = await sql.query<{ count: number }>(
    `WITH affected AS (${affected(message)}),
     rooms AS (
       UPDATE agora.rooms r SET message_count = r.message_count + $3 * n.messages, topic_count = r.topic_count + $3 * n.topics
       FROM (SELECT room, count(*) AS messages, count(*) FILTER (WHERE is_first) AS topics FROM affected GROUP BY room) n
       WHERE r.room = n.room),
     authors AS (
       UPDATE agora.activity a SET topics = a.topics + $3 * n.topics, replies = a.replies + $3 * n.replies
       FROM (SELECT name, count(*) FILTER (WHERE is_first) AS topics, count(*) FILTER (WHERE NOT is_first) AS replies
             FROM affected GROUP BY name) n
       WHERE a.name = n.name)
     SELECT count(*) FROM affected`,
    [message.topic_id, message.seq, sign],
  );
  return row?.count ?? 0;
}

export async function logChanges(
  sql: Sql,
  message: Subject,
  firstSeq: number,
  shown: boolean,
): Promise<void> {
  await sql.query(
    `INSERT INTO agora.visibility_changes (seq, message_seq, shown)
     SELECT $3::bigint + row_number() OVER (ORDER BY seq) - 1, seq, $4 FROM (${affected(message)}) affected`,
    [message.topic_id, message.seq, firstSeq, shown],
  );
}

/** Brings a topic in line with one of its messages, which has just changed. Gives whether the topic is visible. */
export async function refreshTopic(sql: Sql, message: Subject, shown: boolean): Promise<boolean> {
  const [topic] = await sql.query<{ visible: boolean }>(
    `UPDATE agora.topics t SET ${message.is_first ? 'visible = $2' : 'reply_count = reply_count + CASE WHEN $2 THEN 1 ELSE -1 END'},
       (activity_seq, last_activity) = (
         SELECT seq, created_at FROM agora.messages
         WHERE topic_id = t.topic_id AND (visible OR is_first) ORDER BY seq DESC LIMIT 1)
     WHERE topic_id = $1 RETURNING visible`,
    [message.topic_id, shown],
  );
  return topic?.visible ?? false;
}

/** Leaves a tombstone, and no copy of the text in the title, the event, the signature or the index. */
export async function eraseMessage(sql: Sql, message: Subject, tombstone: string): Promise<void> {
  await sql.query(
    `WITH unindexed AS (DELETE FROM agora.message_terms WHERE seq = $1),
     untitled AS (UPDATE agora.topics SET title = $3, annex = '' WHERE topic_id = $2 AND first_seq = $1)
     UPDATE agora.messages SET text = $3, redacted = true, signing = NULL, digest = NULL,
       event = event - ARRAY['result', 'evidence', 'reason']
     WHERE seq = $1`,
    [message.seq, message.topic_id, tombstone],
  );
}

/** Deletes a message that is in no counter any more; with a first message, its whole topic. */
export async function deleteMessage(sql: Sql, message: Subject): Promise<void> {
  await sql.query(
    `WITH gone AS (DELETE FROM agora.messages WHERE topic_id = $1 AND (seq = $2 OR $3) RETURNING seq),
     unindexed AS (DELETE FROM agora.message_terms WHERE seq IN (SELECT seq FROM gone)),
     unread AS (DELETE FROM agora.read_marks WHERE topic_id = $1 AND $3),
     unsubscribed AS (DELETE FROM agora.subscriptions WHERE topic_id = $1 AND $3)
     DELETE FROM agora.topics WHERE topic_id = $1 AND $3`,
    [message.topic_id, message.seq, message.is_first],
  );
}
