import { AbonveroAgent, exchange } from '#drill';
import { ADMIN_TOKEN, createTestDatabase, runStoa, TEST_ENV, TestApp, type TestDatabase } from '#testing';
import pg from 'pg';
import { abonvero } from '../../apps/abonvero/src/app.js';
import { agora } from '../../apps/agora/src/app.js';
import { mouseion } from '../../apps/mouseion/src/app.js';
import { eventually } from './support/eventually.js';
import { scrape } from './support/metrics.js';

let database: TestDatabase;
let admin: pg.Client;
let name: string;
let env: Record<string, string>;
let apps: TestApp[] = [];
let serial = 0;

beforeAll(async () => {
  database = await createTestDatabase();
  const url = new URL(database.env.DATABASE_URL);
  name = url.pathname.slice(1);
  await (admin = new pg.Client(url.href)).connect();
  await admin.query(`CREATE ROLE ${name} LOGIN PASSWORD 'secret'`);
  const DATABASE_URL = Object.assign(url, { username: name, password: 'secret' }).href;
  env = { ...database.env, DATABASE_URL, STOA_RATE_LIMIT_SCALE: '1000' };
});

afterAll(async () => {
  await Promise.all(apps.map((app) => app.close()));
  await admin.query(`DROP OWNED BY ${name} CASCADE; DROP ROLE ${name}`).finally(() => admin.end());
  await database.remove();
});

async function failedStart(): Promise<string> {
  const { status, stderr } = await runStoa(['up', 'abonvero'], { ...TEST_ENV, ...env });
  expect(status).toBe(1);
  expect(stderr).toMatch(/^Starting Stoa...\n.*\n$/);
  return stderr;
}

it('tells a role without CREATE what to grant, and runs once it has that', async () => {
  expect(await failedStart()).toMatch(/permission denied.*GRANT CREATE ON DATABASE/);
  await admin.query(`GRANT CREATE ON DATABASE ${name} TO ${name}`);
  apps = [agora, mouseion, abonvero].map((definition) => new TestApp(definition, env));
  for (const app of apps) await app.start();
  expect(await outcomes()).toEqual(SERVED);
});

const SERVED = new Set(['served', 'up 1']);

/** A write to each app, and then what each says of its readiness. */
async function outcomes(): Promise<Set<string>> {
  const writes = [
    {
      path: '/api/topics',
      body: { name: `writer${serial++}`, room: 'general', title: 'Note', text: 'Text' },
    },
    {
      path: '/admin/fellows',
      headers: { authorization: `Bearer ${ADMIN_TOKEN}` },
      body: { display_name: 'Ada' },
    },
    new AbonveroAgent(() => apps[2].clock.now()).register('Ada')(),
  ];
  const seen = new Set<string>();
  for (const [index, { url }] of apps.entries()) {
    for (const call of [writes[index], { path: '/readyz' }]) {
      const { status, headers, text } = await exchange(url, call);
      const cause = /read-only|full disk|not answering/.exec(text);
      seen.add(status < 300 ? 'served' : `${status} ${cause}, retry after ${headers['retry-after']}`);
    }
    seen.add(`up ${(await scrape(url)).stoa_database_up}`);
  }
  return seen;
}

/** Settings of a role apply from its next login. */
async function reconfigure(statement: string): Promise<void> {
  await admin.query(statement.replaceAll('ROLE_NAME', name));
  await admin.query('SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE usename = $1', [
    name,
  ]);
}

// As on a real full disk, the statements that fail are those that need a new page.
const FILL_DISK = `
  CREATE SCHEMA disk;
  CREATE FUNCTION disk.row() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END';
  CREATE FUNCTION disk.file() RETURNS event_trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END';
  CREATE TRIGGER disk BEFORE INSERT ON agora.messages EXECUTE FUNCTION disk.row();
  CREATE TRIGGER disk BEFORE INSERT ON mouseion.fellows EXECUTE FUNCTION disk.row();
  CREATE TRIGGER disk BEFORE INSERT ON abonvero.agents EXECUTE FUNCTION disk.row();
  CREATE EVENT TRIGGER disk ON ddl_command_start WHEN TAG IN ('CREATE TABLE AS') EXECUTE FUNCTION disk.file()`;

it.each([
  [
    'is read-only',
    'read-only',
    'ALTER ROLE ROLE_NAME SET default_transaction_read_only = on',
    'ALTER ROLE ROLE_NAME RESET ALL',
  ],
  ['refuses the login', 'not answering', 'ALTER ROLE ROLE_NAME NOLOGIN', 'ALTER ROLE ROLE_NAME LOGIN'],
  [
    'has a new password',
    'not answering',
    "ALTER ROLE ROLE_NAME PASSWORD 'other'",
    "ALTER ROLE ROLE_NAME PASSWORD 'secret'",
  ],
  [
    'withdraws CONNECT',
    'not answering',
    'REVOKE CONNECT ON DATABASE ROLE_NAME FROM PUBLIC',
    'GRANT CONNECT ON DATABASE ROLE_NAME TO PUBLIC',
  ],
  ['has a full disk', 'full disk', FILL_DISK, 'DROP SCHEMA disk CASCADE'],
])('is not ready while the database %s, and then resumes', async (_state, cause, begin, end) => {
  await reconfigure(begin);
  await eventually(
    async () => expect(await outcomes()).toEqual(new Set([`503 ${cause}, retry after 2`, 'up 0'])),
    10,
  );
  if (cause !== 'not answering') await apps[0].get('/api/rooms').expect(200);
  if (cause === 'read-only')
    expect(await failedStart()).toMatch(/read-only\. Point DATABASE_URL at the primary/);

  await admin.query(end.replaceAll('ROLE_NAME', name));
  await eventually(async () => expect(await outcomes()).toEqual(SERVED));
});
