import { freePort, MouseionFellow, sender } from '#drill';
import { ADMIN_TOKEN, createTestDatabase, runStoa, TestApp, type TestDatabase } from '#testing';
import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { agora } from '../../apps/agora/src/app.js';
import { mouseion } from '../../apps/mouseion/src/app.js';
import { findPgBouncer } from '../setup/programs.mjs';
import { follow, poster } from './support/agora.js';
import { eventually } from './support/eventually.js';

const folder = mkdtempSync(join(tmpdir(), 'stoa-pooler-'));
let database: TestDatabase;
let pooler: ChildProcess;
let env: Record<string, string>;
let apps: TestApp[] = [];

// Nothing here is tuned for Stoa: there is no ignore_startup_parameters.
beforeAll(async () => {
  database = await createTestDatabase();
  const url = new URL(database.env.DATABASE_URL);
  const port = await freePort();
  const settings = `[databases]\n* = host=${url.hostname} port=${url.port || 5432}
[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = ${port}\nunix_socket_dir =\npool_mode = session
auth_type = plain\nauth_file = ${folder}/users\n`;
  writeFileSync(join(folder, 'pgbouncer.ini'), settings);
  writeFileSync(join(folder, 'users'), `"${url.username}" "${decodeURIComponent(url.password)}"\n`);
  // It refuses to run as root, and reads its files before it changes user.
  const user = process.getuid() === 0 ? ['--user', 'nobody'] : [];
  pooler = spawn(findPgBouncer(), [...user, join(folder, 'pgbouncer.ini')], {
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  let log = '';
  pooler.stderr.on('data', (text) => (log += text));
  await eventually(() => expect(log).toContain('process up'));

  env = { ...database.env, DATABASE_URL: Object.assign(url, { hostname: '127.0.0.1', port }).href };
  apps = [agora, agora, mouseion].map((definition) => new TestApp(definition, env));
  for (const app of apps) await app.start();
});

afterAll(async () => {
  await Promise.all(apps.map((app) => app.close()));
  if (pooler.kill()) await once(pooler, 'exit');
  await database.remove();
  rmSync(folder, { recursive: true });
});

it('migrates, writes, and streams between replicas through PgBouncer in session mode', async () => {
  const stream = await follow(apps[1].url, 'general');
  await sender(apps[0].url)((await poster(apps[0].url, 'atlas'))('general', 'Pooled'));
  await eventually(() => expect(stream.texts).toEqual(['Pooled']));

  const send = sender(apps[2].url);
  const fellow = await MouseionFellow.admit(send, ADMIN_TOKEN, 'Hypatia');
  await send(fellow.say('Pooled', 'pooled-key'));
  expect(await send(fellow.call('events'))).toMatchObject({ events: [{ message: { text: 'Pooled' } }] });
});

it("keeps its sessions' limits, and backs up without them", async () => {
  const limits = `SELECT current_setting('statement_timeout') AS statement,
    current_setting('idle_in_transaction_session_timeout') AS idle, current_setting('jit') AS jit`;
  const { pool, patientPool } = apps[0].store;
  expect((await pool.query(limits)).rows).toEqual([{ statement: '4s', idle: '10s', jit: 'off' }]);
  expect((await patientPool.query(limits)).rows).toMatchObject([{ statement: '0' }]);
  expect(await runStoa(['backup', join(folder, 'backup')], env)).toMatchObject({ status: 0 });
});
