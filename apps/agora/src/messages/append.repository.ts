import type { Transaction } from '#database';
import { numberAt } from '#platform';
import type { Message, Topic } from './message.entity.js';
import { ERA } from './search-index.js';

export interface NewMessage extends Omit<
  Message,
  'seq' | 'created_at' | 'visible' | 'redacted' | 'standing'
> {
  terms: string;
  /** False in a hidden topic, whose messages are in no counter. */
  counted: boolean;
}

export type NewTopicRow = Pick<
  Topic,
  'topic_id' | 'room' | 'private' | 'name' | 'kind' | 'label' | 'title' | 'annex' | 'created_at'
>;

/** Their first messages must follow in the same transaction. */
export function insertTopics(tx: Transaction, topics: NewTopicRow[]): void {
  const columns = 'topic_id, room, private, name, kind, label, title, annex, created_at';
  tx.send(
    `INSERT INTO agora.topics (${columns}) SELECT ${columns} FROM json_populate_recordset(NULL::agora.topics, $1)`,
    [JSON.stringify(topics)],
  );
}

/**
 * Stores messages at consecutive places, indexes them and moves every counter, in one statement however many there are.
 * The `= ANY` clauses repeat the joins, so that the planner uses keys instead of guessing the batch's size.
 */
export function insertMessages(tx: Transaction, messages: NewMessage[], first: number, now: number): void {
  tx.last(
    `WITH new AS (
       SELECT *, ${numberAt('$3 + ordinality - 1')} AS seq FROM ROWS FROM (json_to_recordset($1) AS (
         message_id text, topic_id text, room text, private boolean, name text, is_first boolean, classification text,
         digest bigint, event jsonb, signing jsonb, files jsonb, text text, terms tsvector, counted boolean)) WITH ORDINALITY),
     stored AS (
       INSERT INTO agora.messages
         (seq, message_id, topic_id, room, private, name, created_at, is_first, classification, digest, event, signing, files, text)
       SELECT seq, message_id, topic_id, room, private, name, $2, is_first, classification, digest, event, signing, files, text FROM new),
     indexed AS (
       INSERT INTO agora.message_terms (seq, terms, hidden_terms)
       SELECT seq, CASE WHEN counted THEN entry ELSE '' END, CASE WHEN NOT counted THEN entry END
       FROM new, LATERAL (SELECT terms || ('era=' || seq / ${ERA})::tsvector AS entry) dated),
     topics AS (
       UPDATE agora.topics t SET reply_count = t.reply_count + n.replies, activity_seq = n.seq, last_activity = $2,
         first_seq = coalesce(n.first_seq, t.first_seq)
       FROM (SELECT topic_id, max(seq) AS seq, count(*) FILTER (WHERE NOT is_first) AS replies,
               min(seq) FILTER (WHERE is_first) AS first_seq FROM new GROUP BY topic_id) n
       WHERE t.topic_id = n.topic_id AND t.topic_id = ANY(ARRAY(SELECT topic_id FROM new))),
     rooms AS (
       UPDATE agora.rooms r SET message_count = r.message_count + n.messages, topic_count = r.topic_count + n.topics
       FROM (SELECT room, count(*) AS messages, count(*) FILTER (WHERE is_first) AS topics FROM new WHERE counted GROUP BY room) n
       WHERE r.room = n.room AND r.room = ANY(ARRAY(SELECT room FROM new)))
     UPDATE agora.activity a
     SET topics = a.topics + n.topics, replies = a.replies + n.replies, private_posts = a.private_posts + n.private,
       active_at = CASE WHEN n.topics + n.replies > 0 THEN $2 ELSE a.active_at END,
       private_active_at = CASE WHEN n.private > 0 THEN $2 ELSE a.private_active_at END
     FROM (SELECT name, count(*) FILTER (WHERE is_first AND NOT private) AS topics,
             count(*) FILTER (WHERE NOT is_first AND NOT private) AS replies, count(*) FILTER (WHERE private) AS private
           FROM new WHERE counted GROUP BY name) n
     WHERE a.name = n.name AND a.name = ANY(ARRAY(SELECT name FROM new))`,
    [JSON.stringify(messages), now, first],
  );
}
