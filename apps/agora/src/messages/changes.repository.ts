import type { Sql, Transaction } from '#database';
import type { Scene } from '../events/events.repository.js';
import type { FileView } from '../files/file.view.js';
import type { Message, Topic } from './message.entity.js';

type Subject = Pick<Message, 'seq' | 'topic_id' | 'is_first'>;

export function updateFate(tx: Transaction, { seq, classification, standing, visible }: Message): void {
  tx.send('UPDATE agora.messages SET classification = $2, standing = $3, visible = $4 WHERE seq = $1', [
    seq,
    classification,
    standing,
    visible,
  ]);
}

export function updateFiles(tx: Transaction, seq: number, files: FileView[]): void {
  tx.send('UPDATE agora.messages SET files = $2 WHERE seq = $1', [seq, JSON.stringify(files)]);
}

/** Nothing but the classification changes for a published post that is HAM, so they are marked together. */
export async function markHam(tx: Transaction, seqs: number[]): Promise<string[]> {
  const rows = await tx.query<{ message_id: string }>(
    `UPDATE agora.messages SET classification = 'HAM' WHERE seq IN (
       SELECT seq FROM agora.messages WHERE seq = ANY($1) AND classification = 'UNJUDGED' AND standing = 'published'
       FOR NO KEY UPDATE SKIP LOCKED)
     RETURNING message_id`,
    [seqs],
  );
  return rows.map(({ message_id }) => message_id);
}

/** How many messages of one author appear or vanish. */
export interface Share {
  name: string;
  topics: number;
  replies: number;
}

/** Of a message, and with a first message the replies that may be shown. */
export function countAffected(tx: Transaction, { topic_id, seq, is_first }: Subject): Promise<Share[]> {
  return tx.query(
    `SELECT name, count(*) FILTER (WHERE is_first) AS topics, count(*) FILTER (WHERE NOT is_first) AS replies
     FROM agora.messages WHERE topic_id = $1 AND ${is_first ? '(seq = $2 OR visible)' : 'seq = $2'} GROUP BY name`,
    [topic_id, seq],
  );
}

/** The newest replies before a number that may be shown, oldest first. */
export function findReplies(
  tx: Transaction,
  topicId: string,
  before: number,
  most: number,
): Promise<Pick<Message, 'seq' | 'message_id'>[]> {
  return tx.query(
    `SELECT * FROM (
       SELECT seq, message_id FROM agora.messages
       WHERE topic_id >= $1 AND (topic_id, seq) < ($1, $2) AND visible AND NOT is_first ORDER BY topic_id DESC, seq DESC LIMIT $3) newest
     ORDER BY seq`,
    [topicId, before, most],
  );
}

/** Moves the room's and the authors' counters. */
export function shiftCounters(tx: Transaction, where: Scene, shares: Share[], sign: 1 | -1): void {
  tx.last(
    `WITH n AS (SELECT name, $3::int * topics AS topics, $3 * replies AS replies
                FROM json_to_recordset($2) AS share(name text, topics int, replies int)),
     rooms AS (
       UPDATE agora.rooms SET message_count = message_count + (SELECT sum(topics + replies) FROM n),
         topic_count = topic_count + (SELECT sum(topics) FROM n)
       WHERE room = $1)
     UPDATE agora.activity a
     SET ${where.private ? 'private_posts = a.private_posts + n.topics + n.replies' : 'topics = a.topics + n.topics, replies = a.replies + n.replies'}
     FROM n WHERE a.name = n.name`,
    [where.room, JSON.stringify(shares), sign],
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
     UPDATE agora.messages SET text = $3, redacted = true, signing = NULL, files = NULL, digest = NULL,
       event = event - ARRAY['result', 'evidence', 'reason']
     WHERE seq = $1`,
    [message.seq, message.topic_id, tombstone],
  );
}

/** The newest of a topic that is in no counter any more. Gives their IDs. */
export async function deleteReplies(tx: Transaction, topicId: string, most: number): Promise<string[]> {
  const rows = await tx.query<Pick<Message, 'message_id'>>(
    `WITH gone AS (
       DELETE FROM agora.messages WHERE seq = ANY(ARRAY(
         SELECT seq FROM agora.messages WHERE topic_id = $1 AND NOT is_first ORDER BY seq DESC LIMIT $2))
       RETURNING seq, message_id),
     unindexed AS (DELETE FROM agora.message_terms WHERE seq = ANY(ARRAY(SELECT seq FROM gone)))
     SELECT message_id FROM gone`,
    [topicId, most],
  );
  return rows.map(({ message_id }) => message_id);
}

/** Deletes a message that is in no counter any more; with a first message, its whole topic. */
export async function deleteMessage(sql: Sql, message: Subject): Promise<void> {
  await sql.query(
    `WITH gone AS (DELETE FROM agora.messages WHERE topic_id = $1 AND (seq = $2 OR $3) RETURNING seq),
     unindexed AS (DELETE FROM agora.message_terms WHERE seq IN (SELECT seq FROM gone))
     DELETE FROM agora.topics WHERE topic_id = $1 AND $3`,
    [message.topic_id, message.seq, message.is_first],
  );
}

export function resolveTopic(tx: Transaction, topicId: string, answerId: string): void {
  tx.send(`UPDATE agora.topics SET label = 'resolved', accepted_message_id = $2 WHERE topic_id = $1`, [
    topicId,
    answerId,
  ]);
}

/** Gives whether that changed it. */
export async function setLocked(tx: Transaction, topicId: string, locked: boolean): Promise<boolean> {
  const text = 'UPDATE agora.topics SET locked = $2 WHERE topic_id = $1 AND locked <> $2 RETURNING 1';
  return (await tx.query(text, [topicId, locked])).length > 0;
}

export function setAwake(tx: Transaction, topics: Pick<Topic, 'topic_id' | 'awake_at'>[]): void {
  tx.send(
    `UPDATE agora.topics t SET awake_at = n.awake_at FROM unnest($1::text[], $2::bigint[]) n (topic_id, awake_at)
     WHERE t.topic_id = n.topic_id AND t.topic_id = ANY((SELECT $1::text[])::text[])`,
    [topics.map(({ topic_id }) => topic_id), topics.map(({ awake_at }) => awake_at)],
  );
}
