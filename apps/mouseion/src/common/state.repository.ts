import type { Sql } from '#database';
import { State } from './state.entity.js';

export async function seedState(sql: Sql): Promise<void> {
  await sql.query(
    `INSERT INTO mouseion.state (name, paused, epoch, purged_through, retirements)
     VALUES ('server', false, 0, 0, 0) ON CONFLICT DO NOTHING`,
  );
}

export function isServerPaused(sql: Sql): Promise<boolean> {
  return sql.repository(State).existsBy({ paused: true });
}

export async function pauseServer(sql: Sql, paused: boolean): Promise<void> {
  await sql.repository(State).updateAll({ paused });
}
