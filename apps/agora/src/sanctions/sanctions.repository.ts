import type { Sql, Transaction } from '#database';
import { type Audience, OPERATOR } from '../access/audience.js';
import { readable } from '../access/readable.js';
import { lockNames } from '../writes/locks.repository.js';
import { Strike } from './strike.entity.js';

export function findStrikes(
  sql: Sql,
  audience: Audience,
  names: string[],
  since: number,
): Promise<{ name: string; room: string; times: number[] }[]> {
  const values = [names, since];
  return sql.prepared(
    `SELECT name, room, json_agg(at) AS times FROM agora.strikes s
     WHERE name = ANY($1) AND at > $2 AND EXISTS (SELECT FROM ${readable(audience, values).rooms} r WHERE r.room = s.room)
     GROUP BY name, room`,
    values,
  );
}

/** Hidden posts count too, or a removal would hand its author a new turn. */
export async function findPostTimes(
  sql: Sql,
  post: { name: string; room: string; opensTopic: boolean },
  since: number,
): Promise<number[]> {
  const rows = await sql.query<{ created_at: number }>(
    `SELECT created_at FROM ${readable(OPERATOR, []).messages} m
     WHERE name = $1 AND room = $2 AND is_first = $3 AND created_at > $4
     ORDER BY created_at`,
    [post.name, post.room, post.opensTopic, since],
  );
  return rows.map(({ created_at }) => created_at);
}

export async function insertStrike(
  tx: Transaction,
  strike: Omit<Strike, 'counts_toward_lock'>,
): Promise<void> {
  await tx.repository(Strike).upsert(strike, ['message_id']);
}

export async function deleteStrike(tx: Transaction, message_id: string): Promise<void> {
  await tx.repository(Strike).delete({ message_id });
}

export async function pardonTopic(tx: Transaction, topic_id: string): Promise<void> {
  await tx.repository(Strike).update({ topic_id }, { counts_toward_lock: false });
}

export function countTowardLock(tx: Transaction, topic_id: string): Promise<number> {
  return tx.repository(Strike).countBy({ topic_id, counts_toward_lock: true });
}

/** One author's posts under slow mode, and its strikes, are counted by one transaction at a time. */
export function lockSanctions(tx: Transaction, names: string[]): void {
  lockNames(
    tx,
    names.map((name) => `sanctions ${name}`),
  );
}

export async function deleteStrikesIn(sql: Sql, room: string): Promise<void> {
  await sql.repository(Strike).delete({ room });
}
