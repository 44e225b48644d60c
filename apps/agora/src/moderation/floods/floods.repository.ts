import type { Sql } from '#database';
import { OPERATOR } from '../../access/audience.js';
import { readable } from '../../access/readable.js';
import { SYSTEM } from '../../identities/caller.js';
import type { Message } from '../../messages/message.entity.js';
import type { Room } from '../../rooms/room.entity.js';
import { Strike } from '../../sanctions/strike.entity.js';

const { messages, topics, rooms } = readable(OPERATOR, []);

export type Listed = Pick<Message, 'seq' | 'topic_id' | 'private'>;

export function listPosts(sql: Sql, name: string, purged: boolean): Promise<Listed[]> {
  return sql.query(
    `SELECT seq, topic_id, private FROM ${messages} m WHERE name = $1 AND (standing = 'purged') = $2 ORDER BY seq`,
    [name, purged],
  );
}

export function listOpenings(sql: Sql, room: string): Promise<Listed[]> {
  return sql.query(`SELECT first_seq AS seq, topic_id, private FROM ${topics} t WHERE room = $1 ORDER BY 1`, [
    room,
  ]);
}

export function findBySeq(sql: Sql, seqs: number[]): Promise<Message[]> {
  return sql.query(`SELECT * FROM ${messages} m WHERE seq = ANY($1) ORDER BY seq`, [seqs]);
}

/** SQL for whether the identity of this name is purged. */
const isPurged = (name: string): string =>
  `coalesce((SELECT action = 'purged' FROM agora.audit WHERE target_id = ${name} AND target_type = 'identity'
     AND action IN ('purged', 'purge_undone') ORDER BY id DESC LIMIT 1), false)`;

/** Of a room `r`: $1 made it, or opened a topic in it and its maker is purged too. */
const ITS_ROOM = `(creator = $1 OR (r.room IN (SELECT room FROM ${messages} m WHERE name = $1 AND is_first) AND ${isPurged('r.creator')}))`;

/** The rooms that a purge of this identity may take, or has. */
export async function listRoomsOf(sql: Sql, name: string, hiddenBy: Room['hidden_by']): Promise<string[]> {
  const rows = await sql.query<Room>(
    `SELECT room FROM ${rooms} r WHERE ${ITS_ROOM} AND hidden_by IS NOT DISTINCT FROM $2 ORDER BY room`,
    [name, hiddenBy],
  );
  return rows.map(({ room }) => room);
}

export async function findPurged(sql: Sql, name: string): Promise<boolean> {
  return (
    (await sql.query<{ purged: boolean }>(`SELECT ${isPurged('$1')} AS purged`, [name]))[0]?.purged ?? false
  );
}

export interface Footprint {
  posts: number;
  purged: number;
  others_replies: number;
  rooms: number;
  claims: number;
}

/** What a purge would take. */
export async function measureFootprint(sql: Sql, name: string, now: number): Promise<Footprint> {
  const [footprint] = await sql.query<Footprint>(
    `WITH own AS (SELECT topic_id, is_first, visible, standing FROM ${messages} m WHERE name = $1)
     SELECT count(*) FILTER (WHERE standing <> 'purged') AS posts, count(*) FILTER (WHERE standing = 'purged') AS purged,
       (SELECT count(*) FROM own JOIN ${messages} m USING (topic_id)
        WHERE own.is_first AND own.visible AND m.visible AND m.name NOT IN ($1, $3)) AS others_replies,
       (SELECT count(*) FROM ${rooms} r WHERE ${ITS_ROOM} AND hidden_by IS NULL
          AND NOT EXISTS (SELECT FROM ${topics} t WHERE room = r.room AND visible AND name <> $1)) AS rooms,
       (SELECT count(*) FROM agora.tasks WHERE claimant = $1 AND state = 'claimed' AND claim_expires_at > $2) AS claims
     FROM own`,
    [name, now, SYSTEM],
  );
  return footprint as Footprint;
}

export async function hasStrike(sql: Sql, { message_id }: Message): Promise<boolean> {
  return sql.repository(Strike).existsBy({ message_id });
}

/** Whether the last change to an identity's access was a purge's. */
export async function wasStoppedByPurge(sql: Sql, name: string): Promise<boolean> {
  const [last] = await sql.query<{ by_purge: boolean }>(
    `SELECT action = 'deactivated' AND details ? 'purge' AS by_purge FROM agora.audit
     WHERE target_id = $1 AND target_type = 'identity' AND action IN ('deactivated', 'reactivated') ORDER BY id DESC LIMIT 1`,
    [name],
  );
  return last?.by_purge ?? false;
}
