import type { Transaction } from '#database';
import { numberAt } from '#platform';
import type { Room } from './room.entity.js';
import type { RoomTexts } from './room.requests.js';

export type NewRoom = Omit<Room, 'topic_count' | 'message_count' | 'erased'>;

/** False if the name is taken. */
export async function insertRoom(tx: Transaction, row: NewRoom): Promise<boolean> {
  const made = await tx.prepared(
    `INSERT INTO agora.rooms (room, description, charter, creator, created_at, private) VALUES ($1, $2, $3, $4, $5, $6)
     ON CONFLICT DO NOTHING RETURNING 1`,
    [row.room, row.description, row.charter, row.creator, row.created_at, row.private],
  );
  return made.length > 0;
}

/** A charter that is replaced is kept, as that of the messages numbered below `place`. */
export function updateTexts(
  tx: Transaction,
  room: string,
  { description, charter }: RoomTexts,
  place: number,
): void {
  tx.last(
    `WITH kept AS (
       INSERT INTO agora.past_charters (room, until_seq, charter)
       SELECT room, ${numberAt('$4')}, charter FROM agora.rooms WHERE room = $1 AND charter <> $3)
     UPDATE agora.rooms SET description = coalesce($2, description), charter = coalesce($3, charter) WHERE room = $1`,
    [room, description ?? null, charter ?? null, place],
  );
}

export function eraseTexts(tx: Transaction, room: string): void {
  tx.last(
    `WITH forgotten AS (DELETE FROM agora.past_charters WHERE room = $1)
     UPDATE agora.rooms SET description = '', charter = '' WHERE room = $1`,
    [room],
  );
}

/** Waits for those who are opening a topic in it, and gives it as it was, erased or not. */
export async function lockRoom(tx: Transaction, room: string): Promise<Room | undefined> {
  return (await tx.query<Room>('SELECT * FROM agora.rooms WHERE room = $1 FOR UPDATE', [room]))[0];
}

export function markErased(tx: Transaction, room: string): void {
  tx.send(
    `WITH emptied AS (DELETE FROM agora.room_members WHERE room = $1)
     UPDATE agora.rooms SET erased = true, private = true WHERE room = $1`,
    [room],
  );
  eraseTexts(tx, room);
}
