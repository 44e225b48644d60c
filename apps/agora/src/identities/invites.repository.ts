import { Filter, type Sql, Transaction } from '#database';
import { sha256 } from '#platform';
import { OPERATOR } from '../access/audience.js';
import { readable } from '../access/readable.js';
import { Invite } from './invite.entity.js';

/** In a transaction it stays locked, so racing claims take turns. */
export async function findInvite(sql: Sql, code: string): Promise<Invite | undefined> {
  const lock = sql instanceof Transaction ? 'FOR NO KEY UPDATE' : '';
  return (
    await sql.prepared<Invite>(`SELECT * FROM agora.invites WHERE code_hash = $1 ${lock}`, [sha256(code)])
  )[0];
}

/** Gives a new identity the invite's role, and those of its rooms that still exist. */
export function spendInvite(tx: Transaction, { invite_id, role, rooms }: Invite, name: string): void {
  tx.send(
    `WITH spent AS (UPDATE agora.invites SET used = used + 1 WHERE invite_id = $1),
     joined AS (
       INSERT INTO agora.room_members (room, name) SELECT room, $2 FROM ${readable(OPERATOR, []).rooms} r
       WHERE room = ANY($4) FOR KEY SHARE)
     UPDATE agora.identities SET role = $3, invited = true WHERE name = $2`,
    [invite_id, name, role, rooms],
  );
}

export async function insertInvite(tx: Transaction, invite: Invite): Promise<void> {
  await tx.repository(Invite).insert({ ...invite });
}

/** Newest first. */
export function findInvites(
  sql: Sql,
  before: string | undefined,
  limit: number,
  q?: string,
): Promise<Invite[]> {
  const filter = new Filter()
    .and('invite_id < ?', before)
    .holding(q, 'invite_id', 'note', 'role', 'created_by', 'rooms::text');
  return sql.query(
    `SELECT * FROM agora.invites WHERE ${filter.where} ORDER BY invite_id DESC LIMIT ${filter.bind(limit)}`,
    filter.values,
  );
}

export async function markRevoked(tx: Transaction, id: string): Promise<Invite | undefined> {
  return (
    await tx.query<Invite>('UPDATE agora.invites SET revoked = true WHERE invite_id = $1 RETURNING *', [id])
  )[0];
}
