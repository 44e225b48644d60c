import { Filter, type Sql, type Transaction } from '#database';
import type { Identity } from '../identities/identity.entity.js';
import { RoomMember } from './room.entity.js';

/** The members of each of these rooms that has any. */
export async function findMembersOf(sql: Sql, rooms: string[]): Promise<Map<string, Set<string>>> {
  const rows = await sql.prepared<{ room: string; names: string[] }>(
    'SELECT room, array_agg(name) AS names FROM agora.room_members WHERE room = ANY($1) GROUP BY room',
    [rooms],
  );
  return new Map(rows.map(({ room, names }) => [room, new Set(names)]));
}

export function findMembers(
  sql: Sql,
  room: string,
  after: string,
  limit: number,
  q?: string,
): Promise<Pick<Identity, 'name' | 'role' | 'active'>[]> {
  const filter = new Filter().and('room = ? AND name > ?', room, after).holding(q, 'name');
  return sql.prepared(
    `SELECT name, role, active FROM agora.room_members JOIN agora.identities USING (name)
     WHERE ${filter.where} ORDER BY name LIMIT ${filter.bind(limit)}`,
    filter.values,
  );
}

export function isMember(sql: Sql, room: string, name: string): Promise<boolean> {
  return sql.repository(RoomMember).existsBy({ room, name });
}

/** Gives whether that changed anything. */
export async function setMember(
  tx: Transaction,
  room: string,
  name: string,
  member: boolean,
): Promise<boolean> {
  const text = member
    ? 'INSERT INTO agora.room_members (room, name) VALUES ($1, $2) ON CONFLICT DO NOTHING RETURNING 1'
    : 'DELETE FROM agora.room_members WHERE room = $1 AND name = $2 RETURNING 1';
  return (await tx.prepared(text, [room, name])).length > 0;
}
