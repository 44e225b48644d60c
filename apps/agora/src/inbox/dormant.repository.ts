import { type Database, isUnavailable, type Transaction } from '#database';
import { OPERATOR } from '../access/audience.js';
import { readable, shownInAnyRoom } from '../access/readable.js';
import type { Message } from '../messages/message.entity.js';

export const OF_A_POST = `i.kind IN ('mention', 'subscription')`;
export const OF_A_TOPIC = `i.kind IN ('task', 'fact')`;
const PER_READ = 10_000;

/**
 * A notice of a hidden post, task or fact is never shown, so it is never acknowledged, and every read would pass it again.
 * The first read that meets some sets them aside. Hiding cannot: a topic may have millions of notices.
 */
export async function setAside(
  db: Database,
  recipient: string,
  fromSeq: number,
  unread = false,
): Promise<void> {
  const next = `SELECT seq, topic_id FROM agora.inbox
    WHERE recipient = $1 AND seq >= $2 AND NOT dormant ${unread ? 'AND NOT read' : ''} ORDER BY seq LIMIT ${PER_READ}`;
  try {
    await db.transaction(async (tx) => {
      // While its topic is held a post cannot be shown again, so `awaken` misses none of these.
      const held = await tx.query<{ topic_id: string }>(
        `SELECT topic_id FROM ${readable(OPERATOR, []).knownTopics} t
         WHERE topic_id IN (SELECT topic_id FROM (${next}) next) FOR SHARE SKIP LOCKED`,
        [recipient, fromSeq],
      );
      await tx.query(
        `UPDATE agora.inbox i SET dormant = true
         WHERE recipient = $1 AND seq = ANY(ARRAY(SELECT seq FROM (${next}) next WHERE topic_id = ANY($3)))
           AND CASE WHEN ${OF_A_POST} THEN (SELECT true FROM ${shownInAnyRoom().messages} m WHERE message_id = i.message_id) IS NULL
             WHEN ${OF_A_TOPIC} THEN (SELECT true FROM ${shownInAnyRoom().topics} t WHERE topic_id = i.topic_id) IS NULL END`,
        [recipient, fromSeq, held.map(({ topic_id }) => topic_id)],
      );
    }, 'quiet');
  } catch (error) {
    // The read is right without it.
    if (!isUnavailable(error)) throw error;
  }
}

/** For a message that is shown again, and with a first message for its whole topic. */
export function awaken(tx: Transaction, { topic_id, message_id, is_first }: Message): void {
  tx.send(
    'UPDATE agora.inbox SET dormant = false WHERE dormant AND topic_id = $1 AND ($3 OR message_id = $2)',
    [topic_id, message_id, is_first],
  );
}
