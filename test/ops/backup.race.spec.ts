import { APP_NAMES, type AppName, packagePath, readSettings } from '#config';
import { openStore } from '#database';
import {
  type Call,
  emptyTables,
  exchange,
  fillWithSample,
  MouseionFellow,
  type Recorded,
  rowsByTable,
  SAMPLE_FILE,
  SAMPLE_SETTINGS,
  sender,
} from '#drill';
import {
  ADMIN_TOKEN,
  createTestDatabase,
  run,
  runStoa,
  type StoaProcess,
  stoaUp,
  type TestDatabase,
} from '#testing';
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { poster } from './support/agora.js';
import { eventually } from './support/eventually.js';

const SERVING = {
  ...SAMPLE_SETTINGS,
  MOUSEION_ORIGIN: 'https://mouseion.localhost',
  STOA_RATE_LIMIT_SCALE: '100000',
};
/** What a restore changes on purpose. */
const REVOKED = /^mouseion\.(leases|tokens|contacts|state)$/;

async function rowsOf({ env }: TestDatabase): Promise<Record<string, string[]>> {
  const store = await openStore(readSettings(env));
  return rowsByTable(store.pool).finally(() => store.close());
}

function expectSame(copy: Record<string, string[]>, original: Record<string, string[]>): void {
  const comparable = (tables: typeof copy): unknown[] =>
    Object.entries(tables).map(([name, rows]) =>
      REVOKED.test(name) ? [name, name === 'mouseion.tokens' || rows.length] : [name, rows],
    );
  expect(comparable(copy)).toEqual(comparable(original));
}

describe('stoa backup and stoa restore', () => {
  let source: TestDatabase;
  let embedded: TestDatabase;
  let target: TestDatabase;
  let stoa: StoaProcess;
  let recorded: Record<AppName, Recorded[]>;
  const file = (name: string): string => join(source.env.STOA_DATA_DIR, name);

  beforeAll(async () => {
    source = await createTestDatabase('postgres');
    embedded = await createTestDatabase('embedded');
    target = await createTestDatabase('postgres');
    stoa = await stoaUp({ ...source.env, ...SERVING });
    recorded = await fillWithSample(stoa.urls, ADMIN_TOKEN);
    // Some tables are filled by jobs. A new one needs a row in libs/drill/src/sample, so that it is covered here.
    await eventually(async () => expect(emptyTables(await rowsOf(source))).toEqual([]));
    await stoa.stop();
    const store = await openStore(readSettings(source.env));
    const vector = `INSERT INTO agora.message_vectors VALUES (1, false, 'model', '{0.1, -2.5e-7}')`;
    await store.pool.query(vector).finally(() => store.close());
  });

  afterAll(async () => {
    await stoa?.stop('SIGKILL');
    for (const database of [source, embedded, target]) await database.remove();
  });

  it('carry every table from PostgreSQL to the embedded database, and through a pipe back again', async () => {
    const original = await rowsOf(source);
    expect(await runStoa(['backup', file('first')], source.env)).toMatchObject({ status: 0, stdout: '' });
    expect(statSync(file('first')).mode & 0o777).toBe(0o600);
    const restored = await runStoa(['restore', file('first')], embedded.env);
    expect(restored).toMatchObject({ status: 0, stdout: expect.stringContaining('Issue new leases') });
    expectSame(await rowsOf(embedded), original);

    const pipe = '"$0" "$1" backup - | DATABASE_URL=$TARGET "$0" "$1" restore -';
    const env = { ...embedded.env, TARGET: target.env.DATABASE_URL };
    expect(await run('sh', ['-c', pipe, process.execPath, packagePath('bin/stoa.js')], env)).toMatchObject({
      status: 0,
    });
    expectSame(await rowsOf(target), original);
  });

  it("leave a server that answers as before, but for Mouseion's credentials and cursors", async () => {
    stoa = await stoaUp({ ...target.env, ...SERVING });
    for (const app of APP_NAMES.filter((name) => name !== 'mouseion')) {
      for (const { call, answer } of recorded[app])
        expect(await sender(stoa.urls[app])(call)).toEqual(answer);
    }
    const { items } = await sender(stoa.urls.agora)<any>({ path: '/api/tasks?state=delivered' });
    const download = await fetch(`${stoa.urls.agora}/api/files/${items[0].files[0].file_id}`);
    expect(SAMPLE_FILE.equals(Buffer.from(await download.arrayBuffer()))).toBe(true);
    const send = sender(stoa.urls.mouseion);
    const poll = recorded.mouseion.at(-1)?.call as Call;
    expect((await exchange(stoa.urls.mouseion, poll)).status).toBe(403);
    const { 'mouseion.leases': leases = [] } = await rowsOf(target);
    expect(leases.map((lease) => JSON.parse(lease).revoked_at)).toEqual([expect.any(Number)]);

    const fellow = await MouseionFellow.admit(send, ADMIN_TOKEN, 'Newcomer');
    expect(await send({ ...fellow.call('events'), path: poll.path })).toMatchObject({
      gap: true,
      events: [],
    });
    expect((await send<{ events: unknown[] }>(fellow.call('history?room_id=agora'))).events).toHaveLength(2);
  });

  it('take one consistent snapshot while a server writes', async () => {
    const post = await poster(stoa.urls.agora, 'busy');
    let writing = true;
    const writers = [1, 2].map(async () => {
      while (writing) await sender(stoa.urls.agora)(post('busy', 'Again'));
    });
    const backup = await runStoa(['backup', file('live')], target.env).finally(() => (writing = false));
    await Promise.all(writers);
    expect(backup.status).toBe(0);

    const copy = await createTestDatabase('postgres');
    expect((await runStoa(['restore', file('live')], copy.env)).status).toBe(0);
    const rows = await rowsOf(copy).finally(() => copy.remove());
    const busy = (table: string) =>
      (rows[table] ?? []).map((row) => JSON.parse(row)).filter(({ room }) => room === 'busy');
    const { length } = busy('agora.messages');
    expect(length).toBeGreaterThan(0);
    expect([busy('agora.topics').length, busy('agora.rooms')[0].message_count]).toEqual([length, length]);
  });

  it('refuse in one sentence, and leave no stray file', async () => {
    const files = readdirSync(file('.'));
    const refusals = await Promise.all([
      runStoa(['backup', file('first')], source.env),
      runStoa(['backup', file('no/such/folder')], source.env),
      runStoa(['backup', file('nothing')], { STOA_DATA_DIR: file('misspelt') }),
      runStoa(['restore', file('first')], target.env),
      runStoa(['restore', file('absent')], target.env),
    ]);
    const causes = [
      'exists already',
      'no such file',
      'There is no database',
      'has been used',
      'no such file',
    ];
    expect(refusals.map(({ status, stderr }) => [status, stderr])).toEqual(
      causes.map((cause) => [1, expect.stringMatching(new RegExp(`^.*${cause}.*\\n$`))]),
    );
    expect(readdirSync(file('.'))).toEqual(files);
  });
});
