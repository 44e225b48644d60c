import type { Sql, Transaction } from '#database';
import { LENGTH_LEXEME, quote } from '#text';
import { OPERATOR } from '../../access/audience.js';
import { readable, shownInAnyRoom } from '../../access/readable.js';
import { findCursor, saveCursor } from '../../events/events.repository.js';
import type { Message, Topic } from '../../messages/message.entity.js';
import { ERA } from '../../messages/search-index.js';
import { TopicToRefile } from './index.entity.js';

/** The cursor up to which words are counted. The trigger that uncounts them reads it too, under the same lock. */
const COUNTED = 'word-counts';
export const COUNTED_UP_TO = `coalesce((SELECT seq FROM agora.event_cursors WHERE name = '${COUNTED}'), 0)`;

/** Of a row of `message_terms`, hidden or not. */
export const STORED_TERMS = 'coalesce(hidden_terms, terms)';

export interface Uncounted {
  seq: number;
  bytes: number;
  /** An earlier release indexed it. */
  outdated: boolean;
}

/** The next messages to count, oldest first. */
export function findUncounted(sql: Sql, most: number, bytes: number): Promise<Uncounted[]> {
  return sql.query(
    `SELECT seq, bytes, NOT terms @@ $3::tsquery AS outdated FROM (
       SELECT *, sum(bytes) OVER (ORDER BY seq) AS spent FROM (
         SELECT seq, ${STORED_TERMS} AS terms, pg_column_size(${STORED_TERMS}) AS bytes
         FROM agora.message_terms WHERE seq > ${COUNTED_UP_TO} ORDER BY seq LIMIT $1) next) sized
     WHERE spent - bytes < $2 ORDER BY seq`,
    [most, bytes, quote(LENGTH_LEXEME)],
  );
}

export async function countAfter(sql: Sql, seq: number): Promise<number> {
  const text = 'SELECT count(*) FROM agora.message_terms WHERE seq > $1';
  return (await sql.query<{ count: number }>(text, [seq]))[0]?.count ?? 0;
}

export const countUncounted = async (sql: Sql): Promise<number> =>
  countAfter(sql, await findCursor(sql, COUNTED));

/** Counts from `first` to `last`, unless the count no longer stands just before `first`. */
export async function countWords(tx: Transaction, first: number, last: number): Promise<void> {
  await tx.query(`SELECT pg_advisory_xact_lock(hashtext('agora.word_counts'))`);
  const [next] = await tx.query<{ seq: number }>(
    `SELECT min(seq) AS seq FROM agora.message_terms WHERE seq > ${COUNTED_UP_TO}`,
  );
  if (next?.seq !== first) return;
  await tx.query(
    `INSERT INTO agora.word_counts AS c (pool, word, messages)
     SELECT pool, word, count(*) FROM agora.message_terms, agora.counted_words(${STORED_TERMS})
     WHERE seq BETWEEN $1 AND $2 GROUP BY pool, word
     ON CONFLICT (pool, word) DO UPDATE SET messages = c.messages + excluded.messages`,
    [first, last],
  );
  await saveCursor(tx, COUNTED, last);
}

export type Indexable = Pick<Message, 'seq' | 'name' | 'room' | 'private' | 'is_first' | 'text'> &
  Pick<Topic, 'kind' | 'title' | 'annex'>;

/** Hidden ones too, but none that is redacted. */
export function findIndexable(sql: Sql, seqs: number[]): Promise<Indexable[]> {
  const { messages, topics } = readable(OPERATOR, []);
  return sql.query(
    `SELECT seq, name, room, private, is_first, text, kind, title,
       CASE WHEN is_first THEN (SELECT annex FROM ${topics} t WHERE t.topic_id = m.topic_id) ELSE '' END AS annex
     FROM ${messages} m WHERE seq = ANY($1) AND NOT redacted ORDER BY seq`,
    [seqs],
  );
}

export async function replaceTerms(sql: Sql, entries: { seq: number; terms: string }[]): Promise<void> {
  await sql.query(
    `UPDATE agora.message_terms i SET terms = CASE WHEN hidden_terms IS NULL THEN new.terms ELSE '' END,
       hidden_terms = CASE WHEN hidden_terms IS NOT NULL THEN new.terms END
     FROM (SELECT seq, terms || ('era=' || seq / ${ERA})::tsvector AS terms
           FROM json_to_recordset($1) AS given(seq bigint, terms tsvector)) new
     WHERE i.seq = new.seq AND i.seq = ANY($2)`,
    [JSON.stringify(entries), entries.map(({ seq }) => seq)],
  );
}

/**
 * Takes those of a topic's next messages that are hidden out of the index, and puts the others back.
 * Gives the last one's number if there may be more.
 */
export async function refile(
  tx: Transaction,
  topicId: string,
  after: number,
  most: number,
): Promise<number | null> {
  const [stretch] = await tx.query<{ last: number; size: number }>(
    `WITH stretch AS MATERIALIZED (
       SELECT seq, coalesce((SELECT true FROM ${shownInAnyRoom().messages} s WHERE s.seq = m.seq), false) AS shown
       FROM ${readable(OPERATOR, []).messagesAfter('$1', '$2')} m ORDER BY m.topic_id, m.seq LIMIT $3),
     moved AS (
       UPDATE agora.message_terms i SET terms = coalesce(hidden_terms, ''), hidden_terms = CASE WHEN NOT shown THEN terms END
       FROM stretch WHERE i.seq = stretch.seq AND i.seq = ANY(ARRAY(SELECT seq FROM stretch)) AND shown = (hidden_terms IS NOT NULL))
     SELECT max(seq) AS last, count(*) AS size FROM stretch`,
    [topicId, after, most],
  );
  return stretch?.size === most ? stretch.last : null;
}

export async function findTopicToRefile(sql: Sql, topic_id?: string): Promise<TopicToRefile | undefined> {
  return (await sql.repository(TopicToRefile).find({ where: topic_id ? { topic_id } : {}, take: 1 }))[0];
}

/** With null, the topic is done. */
export async function saveTopicToRefile(
  tx: Transaction,
  topic_id: string,
  after: number | null,
): Promise<void> {
  const topics = tx.repository(TopicToRefile);
  await (after === null ? topics.delete({ topic_id }) : topics.upsert({ topic_id, after }, ['topic_id']));
}
