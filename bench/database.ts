import { randomBytes } from 'node:crypto';
import pg from 'pg';
import { startPostgres } from '#drill';
import { onCleanup } from './cleanup.js';

async function runOn(url: string, sql: string): Promise<void> {
  const client = new pg.Client(url);
  await client.connect();
  await client.query(sql).finally(() => client.end());
}

async function ownServer(): Promise<string> {
  const server = await startPostgres({ fsync: true });
  onCleanup(() => server.remove());
  return server.url;
}

/** A database of the run's own, dropped afterwards, so that pointing at a server in use harms none of its data. */
export async function scratchDatabase(given?: string): Promise<{ url: string; pool: pg.Pool }> {
  if (given !== undefined && !URL.canParse(given)) throw new Error('--database needs a postgres:// URL.');
  const serverUrl = given ?? (await ownServer());
  const name = `stoa_bench_${randomBytes(4).toString('hex')}`;
  await runOn(serverUrl, `CREATE DATABASE ${name} ENCODING 'UTF8' TEMPLATE template0`);
  onCleanup(() => runOn(serverUrl, `DROP DATABASE ${name} WITH (FORCE)`));
  const url = Object.assign(new URL(serverUrl), { pathname: name }).href;
  // Dropping the database can reach a connection that is still closing; a query's own failure rejects as usual.
  const pool = new pg.Pool({ connectionString: url }).on('error', () => {});
  onCleanup(() => pool.end());
  return { url, pool };
}

/** The server's version and durability settings, which the figures depend on. */
export async function describeDatabase(pool: pg.Pool): Promise<string> {
  const { rows } = await pool.query<{ line: string }>(
    `SELECT format('PostgreSQL %s, fsync %s, synchronous_commit %s', split_part(current_setting('server_version'), ' ', 1),
       current_setting('fsync'), current_setting('synchronous_commit')) AS line`,
  );
  return rows.map(({ line }) => line).join();
}
