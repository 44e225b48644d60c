import { bytesOf, Filter, type Sql, withinBytes } from '#database';
import type { Audience } from '../access/audience.js';
import { readable, readableByEach } from '../access/readable.js';
import type { Room } from './room.entity.js';

export function findRooms(
  sql: Sql,
  audience: Audience,
  { after, q, room }: { after: string; q?: string; room?: string },
  limit: number,
  bytes: number,
): Promise<Room[]> {
  const filter = new Filter()
    .and('room > ?', after)
    .and('room = ?', room)
    .holding(q, 'room', 'creator', 'description');
  const { rooms } = readable(audience, filter.values);
  const page = `SELECT * FROM ${rooms} r WHERE ${filter.where} ORDER BY room LIMIT ${filter.bind(limit)}`;
  return sql.prepared(
    withinBytes(page, bytesOf('description', 'charter'), filter.bind(bytes)),
    filter.values,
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

export function findRoomsNamed(sql: Sql, audience: Audience, names: string[]): Promise<Room[]> {
  const values = [names];
  return sql.prepared(
    `SELECT r.* FROM unnest($1::text[]) WITH ORDINALITY wanted(room, place) JOIN ${readable(audience, values).rooms} r USING (room) ORDER BY place`,
    values,
  );
}
