import type { Transaction } from '#database';
import { numberAt } from '#platform';
import type { Room } from './room.entity.js';
import type { RoomTexts } from './room.requests.js';

export type NewRoom = Pick<Room, 'room' | 'description' | 'charter' | 'creator' | 'created_at' | 'private'>;

/** False if the name is taken. */
export async function insertRoom(tx: Transaction, row: NewRoom): Promise<boolean> {
  const made = await tx.prepared(
    `INSERT INTO agora.rooms (room, description, charter, creator, created_at, described_at, private, classification)
     VALUES ($1, $2, $3, $4, $5, $5, $6, CASE WHEN $2 = '' AND $3 = '' THEN 'EXEMPT' ELSE 'UNJUDGED' END)
     ON CONFLICT DO NOTHING RETURNING 1`,
    [row.room, row.description, row.charter, row.creator, row.created_at, row.private],
  );
  return made.length > 0;
}

/** A text that was judged spam does not come back into sight beside a new one: it is dropped. */
const rewritten = (column: string, sent: string): string =>
  `CASE WHEN classification = 'SPAM' THEN coalesce(nullif(${sent}, ${column}), '') ELSE coalesce(${sent}, ${column}) END`;

/** A charter that is replaced is kept, as that of the messages numbered below `place`. New words are judged anew. */
export function updateTexts(
  tx: Transaction,
  room: string,
  { description, charter }: RoomTexts,
  place: number,
  now: number,
): void {
  tx.last(
    `WITH kept AS (
       INSERT INTO agora.past_charters (room, until_seq, charter)
       SELECT room, ${numberAt('$4')}, CASE WHEN classification = 'SPAM' THEN '' ELSE charter END
       FROM agora.rooms WHERE room = $1 AND charter <> $3)
     UPDATE agora.rooms SET description = ${rewritten('description', '$2')}, charter = ${rewritten('charter', '$3')},
       classification = 'UNJUDGED', described_at = $5
     WHERE room = $1 AND (description <> $2 OR charter <> $3)`,
    [room, description ?? null, charter ?? null, place, now],
  );
}

export function eraseTexts(tx: Transaction, room: string): void {
  tx.last(
    `WITH forgotten AS (DELETE FROM agora.past_charters WHERE room = $1)
     UPDATE agora.rooms SET description = '', charter = '', classification = 'EXEMPT' WHERE room = $1`,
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

export function setHidden(tx: Transaction, room: string, by: Room['hidden_by']): void {
  tx.send('UPDATE agora.rooms SET hidden_by = $2 WHERE room = $1', [room, by]);
}

/** The verdict binds to the room as it was read. Gives whether that still stands. */
export async function classifyRoom(
  tx: Transaction,
  { room, description, charter, classification }: Room,
  verdict: 'HAM' | 'SPAM',
): Promise<boolean> {
  const changed = await tx.query(
    `UPDATE agora.rooms SET classification = $5
     WHERE room = $1 AND description = $2 AND charter = $3 AND classification = $4 RETURNING 1`,
    [room, description, charter, classification, verdict],
  );
  return changed.length > 0;
}
