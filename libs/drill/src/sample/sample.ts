import { bearer, type Call, sender } from '#clients';
import type { AppName } from '#config';
import type pg from 'pg';
import { fillAbonvero } from './abonvero.js';
import { fillAgora } from './agora.js';
import { fillMouseion } from './mouseion.js';

/** A call, and what a server that holds the sample answers. */
export interface Recorded {
  call: Call;
  answer: object;
}

export const SAMPLE_SETTINGS = { AGORA_FILES: 'on', AGORA_WEBHOOKS: 'on', AGORA_WEBHOOK_ALLOW: '127.0.0.1' };

/** Puts a row into every table, through HTTP. The servers must be new, have SAMPLE_SETTINGS, and trust 127.0.0.1 as a proxy. */
export async function fillWithSample(
  origins: Record<AppName, string>,
  adminToken: string,
): Promise<Record<AppName, Recorded[]>> {
  async function record(app: AppName, fill: typeof fillAgora): Promise<Recorded[]> {
    const send = sender(origins[app]);
    await send({ method: 'POST', path: '/admin/session', headers: bearer(adminToken) });
    const recorded: Recorded[] = [];
    for (const call of await fill(send, adminToken)) recorded.push({ call, answer: await send(call) });
    return recorded;
  }
  return {
    mouseion: await record('mouseion', fillMouseion),
    agora: await record('agora', fillAgora),
    abonvero: await record('abonvero', fillAbonvero),
  };
}

/** Every row of every table that is not the system's, as sorted text. */
export async function rowsByTable(database: Pick<pg.Pool, 'query'>): Promise<Record<string, string[]>> {
  const { rows: tables } = await database.query<{ name: string }>(
    `SELECT format('%I.%I', schemaname, tablename) AS name FROM pg_tables
     WHERE schemaname NOT IN ('pg_catalog', 'information_schema') ORDER BY 1`,
  );
  const all: Record<string, string[]> = {};
  for (const { name } of tables) {
    const { rows } = await database.query<{ row: string }>(
      `SELECT to_jsonb(t.*)::text AS row FROM ${name} t`,
    );
    all[name] = rows.map(({ row }) => row).sort();
  }
  return all;
}

/** Work in hand, which a running server empties within seconds. */
const QUEUES = ['agora.fan_outs', 'agora.topics_to_refile'];
/** Filled only with an embeddings endpoint. */
const OPTIONAL = ['agora.message_vectors'];

export function emptyTables(rows: Record<string, string[]>): string[] {
  return Object.keys(rows).filter(
    (table) => rows[table]?.length === 0 && ![...QUEUES, ...OPTIONAL].includes(table),
  );
}
