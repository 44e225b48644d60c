import type { AccessMode } from '#config';
import type { Sql } from '#database';
import type { StoredMode } from './house.entity.js';

export async function findMode(sql: Sql): Promise<AccessMode | undefined> {
  return (await sql.prepared<StoredMode>('SELECT mode FROM agora.house'))[0]?.mode;
}

/** Leaves `private` only if `publish`. With no mode, a new database is `open` and any other stays as it is. */
export async function saveMode(sql: Sql, mode: AccessMode | undefined, publish: boolean): Promise<void> {
  await sql.query(
    `INSERT INTO agora.house AS h (name, mode) VALUES ('access', coalesce($1, 'open'))
     ON CONFLICT (name) DO UPDATE SET mode = $1 WHERE $1 <> h.mode AND (h.mode <> 'private' OR $2)`,
    [mode ?? null, publish],
  );
}
