import type { Sql } from '#database';
import type { Audience } from '../access/audience.js';
import { readable, readableByEach } from '../access/readable.js';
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

export type Place = Pick<Room, 'room' | 'private'>;

/** As `findRoom` with `hold`, for each in order. */
export async function holdRooms(
  sql: Sql,
  wanted: { audience: Audience; room: string }[],
): Promise<(Place | undefined)[]> {
  const rows = await sql.prepared<Place & { index: number }>(
    `SELECT p.index, r.* FROM json_to_recordset($1) AS p(index int, name text, reach text, room text),
       LATERAL (SELECT room, private FROM ${readableByEach('p').rooms} r WHERE room = p.room FOR KEY SHARE) r`,
    [
      JSON.stringify(
        wanted.map(({ audience: { name, reach }, room }, index) => ({ index, name, reach, room })),
      ),
    ],
  );
  return wanted.map((_, at) => rows.find(({ index }) => index === at));
}
