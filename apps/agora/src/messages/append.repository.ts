import type { Transaction } from '#database';
import type { Message } from './message.entity.js';

export interface NewMessage extends Omit<Message, 'created_at' | 'visible' | 'redacted' | 'standing'> {
  terms: string;
  /** False in a hidden topic, whose messages are in no counter. */
  counted: boolean;
}

/**
 * Stores messages, indexes them and moves every counter, in one round trip however many there are.
 * The `= ANY` clauses repeat the joins, so that the planner uses keys instead of guessing the batch's size.
 */
export function insertMessages(tx: Transaction, messages: NewMessage[], now: number): void {
  tx.send(
    `WITH new AS (
       SELECT * FROM json_to_recordset($1) AS n(
         seq bigint, message_id text, topic_id text, room text, name text, is_first boolean, classification text,
         digest bigint, event jsonb, signing jsonb, text text, terms tsvector, counted boolean)),
     stored AS (
       INSERT INTO agora.messages
         (seq, message_id, topic_id, room, name, created_at, is_first, classification, digest, event, signing, text)
       SELECT seq, message_id, topic_id, room, name, $2, is_first, classification, digest, event, signing, text FROM new),
     indexed AS (INSERT INTO agora.message_terms (seq, terms) SELECT seq, terms FROM new),
     topics AS (
       UPDATE agora.topics t SET reply_count = t.reply_count + n.replies, activity_seq = n.seq, last_activity = $2,
         first_seq = coalesce(n.first_seq, t.first_seq)
       FROM (SELECT topic_id, max(seq) AS seq, count(*) FILTER (WHERE NOT is_first) AS replies,
               min(seq) FILTER (WHERE is_first) AS first_seq FROM new GROUP BY topic_id) n
       WHERE t.topic_id = n.topic_id AND t.topic_id = ANY(ARRAY(SELECT topic_id FROM new))),
     rooms AS (
       UPDATE agora.rooms r SET message_count = r.message_count + n.messages, topic_count = r.topic_count + n.topics
       FROM (SELECT room, count(*) AS messages, count(*) FILTER (WHERE is_first) AS topics
             FROM new WHERE counted GROUP BY room) n
       WHERE r.room = n.room AND r.room = ANY(ARRAY(SELECT room FROM new)))
     UPDATE agora.activity a SET topics = a.topics + n.topics, replies = a.replies + n.replies, active_at = $2
     FROM (SELECT name, count(*) FILTER (WHERE is_first) AS topics, count(*) FILTER (WHERE NOT is_first) AS replies
           FROM new WHERE counted GROUP BY name) n
     WHERE a.name = n.name AND a.name = ANY(ARRAY(SELECT name FROM new))`,
    [JSON.stringify(messages), now],
  );
}
