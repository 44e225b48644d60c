import type { Transaction } from '#database';
import { numberAt } from '#platform';
import type { Happening } from './events.repository.js';

/** They take consecutive places, from `first`. */
export function insertEvents(tx: Transaction, happenings: Happening[], first: number, now: number): void {
  const rows = happenings.flatMap(({ types, room, private: isPrivate, topic_id, message_id, actor }, index) =>
    types.map((type, part) => ({ index, part, type, room, private: isPrivate, topic_id, message_id, actor })),
  );
  tx.last(
    `INSERT INTO agora.events (seq, part, type, created_at, room, private, topic_id, message_id, actor)
     SELECT ${numberAt('$2 + index')}, part, type, $3, room, private, topic_id, message_id, actor
     FROM json_to_recordset($1)
       AS e(index int, part int, type text, room text, private boolean, topic_id text, message_id text, actor text)`,
    [JSON.stringify(rows), first, now],
  );
}

/** Those about these messages, or with null all of the topic's. */
export function deleteEvents(tx: Transaction, topicId: string, messageIds: string[] | null): void {
  tx.send('DELETE FROM agora.events WHERE topic_id = $1 AND (message_id = ANY($2) OR $2 IS NULL)', [
    topicId,
    messageIds,
  ]);
}
