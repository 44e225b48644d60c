// npm run fixture: saves this version's schema, with a row in every table, for test/ops/upgrade.spec.ts to open.
import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import pg from 'pg';
import { APP_NAMES, readSettings, VERSION } from '#config';
import { emptyTables, fillWithSample, rowsByTable, startPostgres } from '#drill';
import { startAll } from '#server';
import { loadApps } from '../dist/apps/cli/src/apps.js';

const ADMIN_TOKEN = 'fixture-admin-token-0123456789';
const MOUSEION_ORIGIN = 'https://mouseion.localhost';

const postgres = await startPostgres({ fsync: false });
const settings = readSettings({
  ...Object.fromEntries(APP_NAMES.map((app) => [`${app.toUpperCase()}_PORT`, '0'])),
  DATABASE_URL: postgres.url,
  MOUSEION_ORIGIN,
  STOA_ADMIN_TOKENS: `fixture:${ADMIN_TOKEN}`,
  STOA_TRUST_PROXY: '127.0.0.1',
});
const running = await startAll(await loadApps(APP_NAMES), settings);
const origins = Object.fromEntries(running.servers.map(({ name, url }) => [name, url]));
const recorded = await fillWithSample(origins, ADMIN_TOKEN);
const time = Date.now();
await running.close();

const database = new pg.Pool({ connectionString: postgres.url });
const empty = emptyTables(await rowsByTable(database));
await database.end();
if (empty.length > 0) {
  console.error(`The sample leaves these tables empty: ${empty.join(', ')}. Extend libs/drill/src/sample.`);
  process.exit(1);
}

const flags = ['--inserts', '--no-owner', '--no-privileges', '--dbname', postgres.url];
const dump = execFileSync('pg_dump', flags, { encoding: 'utf8' });
await postgres.remove();
// Comments, psql's own commands and session settings go, which leaves SQL that any driver can run.
const sql = dump
  .replace(/^(--|\\(un)?restrict |SET |SELECT pg_catalog.set_config).*\n/gm, '')
  .replace(/;\n+/g, ';\n');

const base = `test/ops/fixtures/${VERSION}`;
mkdirSync('test/ops/fixtures', { recursive: true });
writeFileSync(
  `${base}.sql`,
  `-- Made by npm run fixture. Its keys and tokens open nothing else.\n${sql.trimStart()}`,
);
writeFileSync(`${base}.json`, `${JSON.stringify({ time, env: { MOUSEION_ORIGIN }, recorded }, null, 1)}\n`);
console.log(`Wrote ${base}.sql and ${base}.json`);
