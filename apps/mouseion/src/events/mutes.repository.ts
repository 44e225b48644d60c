import type { Sql } from '#database';
import { Mute } from '../log/log.entities.js';

export async function addMute(sql: Sql, mute: Mute): Promise<void> {
  await sql.repository(Mute).createQueryBuilder().insert().values(mute).orIgnore().execute();
}

/** Says whether there was one. */
export async function removeMute(sql: Sql, mute: Mute): Promise<boolean> {
  return Boolean((await sql.repository(Mute).delete(mute)).affected);
}
