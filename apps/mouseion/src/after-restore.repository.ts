import type { Sql } from '#database';
import { newEpoch } from './common/state.entity.js';

/**
 * Run it in the transaction that restores a backup. The backup knows nothing of later revocations, so no
 * credential in it is trusted; and event numbers will be used again, so every earlier cursor reports a gap.
 */
export async function afterRestore(sql: Sql, now: number): Promise<void> {
  await sql.query('UPDATE mouseion.leases SET revoked_at = $1 WHERE revoked_at IS NULL', [now]);
  await sql.query('DELETE FROM mouseion.tokens');
  await sql.query('UPDATE mouseion.contacts SET connected = false');
  await sql.query('UPDATE mouseion.state SET epoch = $1', [newEpoch()]);
}
