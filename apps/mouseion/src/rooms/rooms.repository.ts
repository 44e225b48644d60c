import type { Sql } from '#database';
import type { Fellow } from '../fellows/fellow.entities.js';
import type { LastContact } from '../fellows/presence.js';
import { Membership, Room } from './room.entities.js';

export type Participant = Fellow & LastContact;

/** Gives nothing if the ID is taken, in any case. */
export async function addRoom(
  sql: Sql,
  roomId: string,
  title: string,
  now: number,
): Promise<Room | undefined> {
  const [room] = await sql.query<Room>(
    `INSERT INTO mouseion.rooms (room_id, folded_id, title, paused, created_at) VALUES ($1, $2, $3, false, $4)
     ON CONFLICT DO NOTHING RETURNING *`,
    [roomId, roomId.toLowerCase(), title, now],
  );
  return room;
}

export function findRooms(sql: Sql, roomIds: string[]): Promise<Room[]> {
  return sql.prepared<Room>('SELECT * FROM mouseion.rooms WHERE room_id = ANY ($1) ORDER BY room_id', [
    roomIds,
  ]);
}

export async function findRoom(sql: Sql, roomId: string): Promise<Room | undefined> {
  return (await findRooms(sql, [roomId]))[0];
}

/** Says whether there is such a room. */
export async function pauseRoom(sql: Sql, room_id: string, paused: boolean): Promise<boolean> {
  return Boolean((await sql.repository(Room).update({ room_id }, { paused })).affected);
}

export async function removeMember(sql: Sql, fellow_id: string, room_id: string): Promise<void> {
  await sql.repository(Membership).delete({ fellow_id, room_id });
}

export async function addMember(sql: Sql, fellowId: string, roomId: string): Promise<void> {
  await sql.prepared(
    'INSERT INTO mouseion.memberships (fellow_id, room_id) VALUES ($1, $2) ON CONFLICT DO NOTHING',
    [fellowId, roomId],
  );
}

export function findParticipants(sql: Sql, roomId: string): Promise<Participant[]> {
  return sql.prepared<Participant>(
    `SELECT f.*, c.last_contact_at, c.connected
     FROM mouseion.memberships m JOIN mouseion.fellows f USING (fellow_id)
     LEFT JOIN mouseion.contacts c USING (fellow_id)
     WHERE m.room_id = $1 AND NOT f.suspended ORDER BY f.fellow_id`,
    [roomId],
  );
}
