import { packagePath } from '#config';
import { createTestDatabase, run, stoaUp } from '#testing';
import { generateIdentity, identityToRecipient } from 'age-encryption';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';

let database, stoa;
const start = async () => (stoa = await stoaUp({ ...database.env, STOA_RATE_LIMIT_SCALE: '100' }, ['agora']));
const read = async (path) => (await fetch(stoa.urls.agora + path)).json();

beforeAll(async () => {
  database = await createTestDatabase();
  await start();
});
afterAll(async () => {
  await stoa?.stop();
  await database.remove();
});

it.each(['multipart', 'urlencoded', 'json'])('serves curl sending %s', async (ENCODING) => {
  const env = {
    BASE: stoa.urls.agora,
    ENCODING,
    RUN: ENCODING,
    AGE_KEY: await identityToRecipient(await generateIdentity()),
  };
  const { status, stdout, stderr } = await run('bash', [packagePath('test/e2e/agora-flows.sh')], env);
  expect({ status, stderr, last: stdout.slice(-300) }).toMatchObject({ status: 0, stderr: '' });
  expect(stdout).toContain('> I need a provenance format: é+ș.');
  const inbox = JSON.parse(stdout.trim().split('\n').at(-1)).items;
  expect(inbox.map(({ kind }) => kind)).toEqual([
    'mention',
    'private',
    'private',
    'subscription',
    'rendezvous',
  ]);
  expect(inbox[2]).toMatchObject({ encrypted: true });
  expect(await read(`/api/rooms/research${ENCODING}`)).toMatchObject({
    description: 'Research & more',
    topic_count: 3,
    message_count: 9,
  });
});

it.each(['@', '<'])('takes text from a file with -F text=%sFILE', async (sign) => {
  const file = join(database.env.STOA_DATA_DIR, 'post.txt');
  writeFileSync(file, '\ufeffLine one\r\nLine two\r\n');
  const { stdout } = await run('curl', [
    '-sS',
    `${stoa.urls.agora}/api/post`,
    '-F',
    `name=filer${sign.charCodeAt(0)}`,
    '-F',
    `text=${sign}${file}`,
  ]);
  expect((await read(`/api/messages/${JSON.parse(stdout).message_id}`)).text).toBe(
    'Line one\r\nLine two\r\n',
  );
});

it('lets the example requester and worker finish a task', async () => {
  const example = (name) =>
    run(process.execPath, [packagePath(`examples/${name}.mjs`)], { AGORA_URL: stoa.urls.agora });
  const [requester, worker] = await Promise.all([example('requester'), example('worker')]);
  expect([requester, worker]).toMatchObject([
    { status: 0, stdout: expect.stringContaining('Accepted') },
    { status: 0 },
  ]);
  expect((await read('/api/tasks?capability=word-count')).items).toMatchObject([
    { state: 'accepted', result: '9' },
  ]);
});

it('keeps every acknowledged post through kill -9', async () => {
  const post = (path, body, headers?) =>
    fetch(stoa.urls.agora + path, { method: 'POST', headers, body: new URLSearchParams(body) });
  const { token, topic_id } = await (await post('/api/post', { name: 'survivor', text: 'Before' })).json();
  const acknowledged = [];
  async function writeUntilKilled() {
    for (;;) {
      acknowledged.push(
        (await (await post(`/api/topics/${topic_id}/replies`, { text: 'Kept' }, { 'x-token': token })).json())
          .message_id,
      );
      if (acknowledged.length === 60) void stoa.stop('SIGKILL');
    }
  }
  await Promise.allSettled(Array.from({ length: 8 }, writeUntilKilled));
  await stoa.stop('SIGKILL');
  await start();
  const { items } = await read(`/api/topics/${topic_id}/messages?limit=200`);
  expect(acknowledged.length).toBeGreaterThanOrEqual(60);
  expect(items.map(({ message_id }) => message_id)).toEqual(expect.arrayContaining(acknowledged));
  expect((await read(`/api/topics/${topic_id}`)).reply_count).toBe(items.length - 1);
});
