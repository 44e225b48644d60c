import { readSettings } from '#config';
import { freePort } from '#drill';
import { createTestDatabase, runStoa, stoaUp, TEST_ENV, TestApp, type TestDatabase } from '#testing';
import { abonvero } from '../../apps/abonvero/src/app.js';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { chmodSync, existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';

let database: TestDatabase;
let folder: string;

beforeAll(async () => {
  database = await createTestDatabase('embedded');
  folder = database.env.STOA_DATA_DIR;
});
afterAll(() => database.remove());

describe('stoa init', () => {
  const read = (name: string): Record<string, string> =>
    Object.fromEntries(
      [...readFileSync(join(folder, name), 'utf8').matchAll(/^(\w+)=(.*)$/gm)].map((match) => match.slice(1)),
    );

  it('writes valid settings with fresh secrets, for its owner alone, and never overwrites them', async () => {
    await Promise.all([
      runStoa(['init', 'HTTPS://Bücher.example/'], {}, folder),
      runStoa(['init', '--file', 'second', '--access', 'private'], {}, folder),
    ]);
    const [first, second] = [read('.env'), read('second')];
    expect(readSettings(first).listeners.mouseion.origin).toBe('https://mouseion.xn--bcher-kva.example');
    expect(readSettings(second).listeners.agora.origin).toBe('https://agora.localhost');
    expect([first.AGORA_ACCESS, second.AGORA_ACCESS]).toEqual([undefined, 'private']);
    for (const secret of ['POSTGRES_PASSWORD', 'STOA_ADMIN_TOKENS', 'AGORA_MONITOR_TOKEN']) {
      expect(first[secret]).not.toBe(second[secret]);
    }
    expect(statSync(join(folder, '.env')).mode & 0o777).toBe(0o600);

    expect(await runStoa(['init'], {}, folder)).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('.env exists'),
    });
    expect(read('.env')).toEqual(first);
  });

  it('refuses what is not a domain', async () => {
    const results = await Promise.all(
      ['example.org/forum', 'example.org:8443'].map((typed) =>
        runStoa(['init', typed, '--file', 'bad'], {}, folder),
      ),
    );
    for (const result of results)
      expect(result).toMatchObject({ status: 1, stderr: expect.stringContaining('The domain must be') });
    expect(existsSync(join(folder, 'bad'))).toBe(false);
  });
});

describe('stoa doctor', () => {
  async function doctor(
    env: Record<string, string>,
  ): Promise<{ status: number | null; problems: string[]; stdout: string }> {
    const { status, stdout, stderr } = await runStoa(['doctor'], { ...TEST_ENV, ...database.env, ...env });
    expect(stderr).toBe('');
    return { status, stdout, problems: stdout.split('\n').filter((line) => line.startsWith('problem')) };
  }
  const naming = (...causes: string[]): unknown[] => causes.map((cause) => expect.stringContaining(cause));

  it('names a mode that would publish a private server, and an embeddings endpoint that is away', async () => {
    const own = await createTestDatabase('embedded');
    await (await stoaUp({ ...own.env, AGORA_ACCESS: 'private' }, ['agora'])).stop();
    const embeddings = {
      AGORA_EMBEDDINGS_URL: `http://127.0.0.1:${await freePort()}`,
      AGORA_EMBEDDINGS_MODEL: 'm',
    };
    const { problems } = await doctor({ ...own.env, ...embeddings, AGORA_ACCESS: 'open' }).finally(() =>
      own.remove(),
    );
    expect(problems).toEqual(naming('--publish', 'could not be reached'));
  });

  it('passes a new set-up and creates nothing', async () => {
    const STOA_DATA_DIR = join(folder, 'new');
    expect(await doctor({ STOA_DATA_DIR })).toMatchObject({ status: 0, problems: [] });
    expect(existsSync(STOA_DATA_DIR)).toBe(false);
  });

  it.each(['\ufeff', '  \n'])('names a setting that a .env file left behind %j', async (stray) => {
    const { problems } = await doctor({ [`${stray}DATABASE_URL`]: 'postgres://127.0.0.1/stoa' });
    expect(problems).toEqual(naming('DATABASE_URL is ignored'));
  });

  it('tries a remote judge on a harmless text and on spam', async () => {
    const lenient = createServer((_request, response) =>
      response.end(JSON.stringify({ choices: [{ message: { content: '{"verdict":"HAM"}' } }] })),
    );
    const port = await freePort();
    await once(lenient.listen(port, '127.0.0.1'), 'listening');
    const judge = {
      AGORA_JUDGE: 'llm',
      AGORA_JUDGE_URL: `http://127.0.0.1:${port}`,
      AGORA_JUDGE_MODEL: 'small',
    };
    const { stdout, problems } = await doctor({ ...judge, STOA_DATA_DIR: join(folder, 'new') }).finally(() =>
      lenient.close(),
    );
    expect(stdout).toContain('takes a harmless text for HAM');
    expect(problems).toEqual(naming('takes plain spam for HAM'));
  });

  it('names a misspelt variable and a bad value', async () => {
    const { status, stdout, problems } = await doctor({ STOA_ADMIN_TOKEN: 'x', AGORA_PORT: 'eighty' });
    expect([status, problems]).toEqual([1, naming('AGORA_PORT must be')]);
    expect(stdout).toContain('STOA_ADMIN_TOKEN is not a setting');
  });

  it('names every fault in one run, without the password', async () => {
    const port = await freePort();
    const { status, stdout, problems } = await doctor({
      DATABASE_URL: `postgres://stoa:hunter2@127.0.0.1:${port}/stoa`,
      AGORA_ORIGIN: `https://127.0.0.1:${port}`,
      STOA_TRUST_PROXY: '',
      MOUSEION_TLS_CERT: join(folder, 'absent.pem'),
      MOUSEION_TLS_KEY: join(folder, 'absent.key'),
    });
    expect([status, problems]).toEqual([1, naming('STOA_TRUST_PROXY', 'MOUSEION_TLS_CERT', 'DATABASE_URL')]);
    expect(stdout).not.toContain('hunter2');
  });

  it('tells a running app from a stranger on its port, and finds changed tables and an open folder', async () => {
    const app = await new TestApp(abonvero, { ...database.env }).start();
    try {
      const { port } = new URL(app.url);
      const running = await doctor({ ABONVERO_PORT: port, AGORA_ORIGIN: app.url });
      expect(running.problems).toEqual(naming(`What answers at ${app.url} is not agora`));
      expect(running.stdout).toContain(`abonvero is ready at ${app.url}`);
      await app.db.query('ALTER TABLE abonvero.jobs DROP COLUMN holder');
    } finally {
      await app.close();
    }
    chmodSync(folder, 0o755);
    expect((await doctor({})).problems).toEqual(
      naming('Other users can open', 'tables of abonvero were changed'),
    );
  });
});
