import { Refusal } from '#core';
import type { Sql } from '#database';
import { sha256 } from '#platform';
import { RESERVED_NAMES } from './caller.js';
import { insertIdentity } from './identities.repository.js';

/** False when the name or the token is taken. */
export function claimName(sql: Sql, name: string, token: string, now: number): Promise<boolean> {
  if (RESERVED_NAMES.has(name.toLowerCase())) {
    throw new Refusal(403, 'reserved_name', `The name ${name} is reserved. Choose another.`, {
      field: 'name',
    });
  }
  return insertIdentity(sql, name, sha256(token), now);
}
