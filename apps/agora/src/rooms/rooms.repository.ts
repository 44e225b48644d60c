import type { Sql } from '#database';
import type { Audience } from '../access/audience.js';
import { readable } from '../access/readable.js';
import type { Room } from './room.entity.js';

export function findRooms(sql: Sql, audience: Audience, after: string, limit: number): Promise<Room[]> {
  const values = [after, limit];
  return sql.prepared(
    `SELECT * FROM ${readable(audience, values).rooms} r WHERE room > $1 ORDER BY room LIMIT $2`,
    values,
  );
}

/** `hold` keeps it from being erased until commit. */
export async function findRoom(
  sql: Sql,
  audience: Audience,
  room: string,
  { hold = false } = {},
): Promise<Room | undefined> {
  const values = [room];
  return (
    await sql.prepared<Room>(
      `SELECT * FROM ${readable(audience, values).rooms} r WHERE room = $1 ${hold ? 'FOR KEY SHARE' : ''}`,
      values,
    )
  )[0];
}
