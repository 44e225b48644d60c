import type { Transaction } from '#database';
import { sha256 } from '#platform';
import type { Identity, Role } from '../identities/identity.entity.js';

const lockNumber = (name: string): number => parseInt(sha256(`agora ${name}`).slice(0, 13), 16);

/** Makes transactions that name the same thing take turns, where it has no row to lock. */
export function lockNames(tx: Transaction, names: string[]): void {
  if (names.length === 0) return;
  const numbers = names.map(lockNumber).sort((a, b) => a - b);
  tx.send('SELECT pg_advisory_xact_lock(number) FROM unnest($1::bigint[]) number', [numbers]);
}

/** Keeps an identity's standing and rooms as they are until commit. Gives whether it is still active. */
export async function holdIdentity(tx: Transaction, name: string): Promise<boolean> {
  return (
    (await tx.prepared('SELECT FROM agora.identities WHERE name = $1 AND active FOR SHARE', [name])).length >
    0
  );
}

/** As `holdIdentity`, for names in any case. Gives the roles of those that are active. */
export async function holdIdentities(tx: Transaction, names: string[]): Promise<Map<string, Role>> {
  const rows = await tx.prepared<Pick<Identity, 'name' | 'role'>>(
    `SELECT i.* FROM json_array_elements_text($1) wanted,
       LATERAL (SELECT name, role FROM agora.identities WHERE name_key = wanted AND active FOR SHARE) i`,
    [JSON.stringify(names.map((name) => name.toLowerCase()).sort())],
  );
  return new Map(rows.map(({ name, role }) => [name, role]));
}

/** Before changing an identity's standing or rooms: waits for its writes under way, and holds off the next. */
export async function lockIdentity(tx: Transaction, name: string): Promise<Identity | undefined> {
  const text = 'SELECT * FROM agora.identities WHERE name_key = $1 FOR NO KEY UPDATE';
  return (await tx.prepared<Identity>(text, [name.toLowerCase()]))[0];
}
