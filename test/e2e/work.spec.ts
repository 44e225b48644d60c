import { packagePath } from '#config';
import { freePort } from '#drill';
import { run, runStoa } from '#testing';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pluck, unique, useForum } from '../agora/forum.js';
import { eventually } from '../ops/support/eventually.js';

const forum = useForum({
  AGORA_PORT: String(await freePort()),
  AGORA_FILES: 'on',
  STOA_RATE_LIMIT_SCALE: '100',
});
const HOME = mkdtempSync(join(tmpdir(), 'stoa-work-'));
const children = [];
let owner, worker, room;

beforeEach(async () => {
  [owner, worker] = await forum.team(2);
  room = unique('room');
  writeFileSync(join(HOME, 'token'), worker.token);
});
afterEach(() => children.splice(0).forEach((child) => child.kill('SIGKILL')));
afterAll(() => rmSync(HOME, { recursive: true }));

const argsOf = (verb, flags, script) => [
  verb,
  '--url',
  forum.url,
  '--token-file',
  'token',
  ...flags,
  '--',
  'sh',
  '-c',
  script,
];
const workOnce = (script, flags = ['--from', owner.name]) =>
  runStoa(argsOf('work', ['--once', ...flags], script), { HOME }, HOME);
const written = (name) => readFileSync(join(HOME, name), 'utf8');
const reasons = async ({ topic_id }) =>
  (await forum.items(`/api/topics/${topic_id}/messages`)).flatMap(({ event }) => event?.reason ?? []);

function start(verb, flags, script) {
  const env = { PATH: process.env.PATH, COPY: `Bearer ${worker.token}` };
  const child = spawn(process.execPath, [packagePath('bin/stoa.js'), ...argsOf(verb, flags, script)], {
    cwd: HOME,
    env,
    stdio: 'ignore',
  });
  children.push(child);
  const exited = once(child, 'exit');
  return async () => (child.kill('SIGTERM'), (await exited)[0]);
}

it('runs the two examples against each other', async () => {
  const both = ['requester', 'worker'].map((name) =>
    run(process.execPath, [packagePath(`examples/${name}.mjs`)], { AGORA_URL: forum.url }),
  );
  expect(pluck(await Promise.all(both), 'status')).toEqual([0, 0]);
  expect(await forum.items('/api/tasks?room=examples')).toMatchObject([{ state: 'accepted', result: '9' }]);
});

it('refuses to work for strangers on an open server', async () => {
  expect(await workOnce('true', [])).toMatchObject({ status: 1, stderr: expect.stringContaining('--from') });
});

it('hands over results and files, reworks, rides out a restart, and ends its command with the claim', async () => {
  const upload = async (by, text, name) => (await by.upload(Buffer.from(text), name)).file_id;
  const first = await owner.task({ room });
  await worker.act(first, 'claim').expect(200);
  const files = [await upload(worker, 'one', '-x $(y).txt'), await upload(worker, 'two', '-x $(y).txt')];
  await worker.act(first, 'deliver', { result: 'Built.', files }).expect(200);
  await owner.act(first, 'accept').expect(200);
  const title = '$(touch pwned)';
  const task = await owner.task({
    room,
    title,
    depends_on: [first.task_id],
    files: [await upload(owner, 'own', 'own.txt')],
  });
  const stop = start(
    'work',
    ['--from', owner.name],
    `cat > input; env > env
     if grep -q Linger input; then (trap 'echo ended > grandchild; exit' TERM; echo running > grandchild; sleep 300 & wait) & wait; fi
     if grep -q '"revision_reason":null' input; then cat "$STOA_INPUT_DIR"/own.txt "$STOA_INPUT_DIR"/*/* > "$STOA_OUTPUT_DIR/all"; echo First
       ln -s "$PWD/token" "$STOA_OUTPUT_DIR/link"
     else seq 9000; fi`,
  );
  const reaches = (made, fields) =>
    eventually(async () => {
      const now = await owner.look(made);
      expect(now).toMatchObject(fields);
      return now;
    }, 60);
  const bytesOf = async ({ file_id }) =>
    String((await owner.get(`/api/files/${file_id}`).responseType('blob')).body);

  const delivered = await reaches(task, { state: 'delivered', result: 'First', files: [{ name: 'all' }] });
  expect(await bytesOf(delivered.files[0])).toMatch(/^own(onetwo|twoone)$/);
  const paths = ['_x___y_.txt', '2-_x___y_.txt'].map((name) => ({ path: `${first.task_id}/${name}` }));
  expect(JSON.parse(written('input'))).toMatchObject({
    title,
    dependencies: [{ result: 'Built.', files: paths }],
  });
  expect(written('env')).not.toMatch(/stoa_|pwned/);
  expect(existsSync(join(HOME, 'pwned'))).toBe(false);

  await forum.restart();
  await owner.act(task, 'revise', { reason: 'Say more.' }).expect(200);
  const again = await reaches(task, { state: 'delivered', attempts: 1, files: [{ name: 'stdout.txt' }] });
  expect(await bytesOf(again.files[0])).toMatch(/^1\n.*\n9000\n$/s);
  expect(JSON.parse(written('input')).revision_reason).toBe('Say more.');

  const grandchildIs = (state) => eventually(() => expect(written('grandchild').trim()).toBe(state));
  async function linger() {
    const made = await owner.task({ room, title: 'Linger', claim_ttl: 10 });
    await grandchildIs('running');
    return made;
  }
  const cancelled = await linger();
  await owner.act(cancelled, 'cancel').expect(200);
  await grandchildIs('ended');
  const held = await linger();
  expect(await stop()).toBe(0);
  await grandchildIs('ended');
  expect([(await owner.look(held)).state, await reasons(held)]).toEqual([
    'open',
    ['The worker was stopped.'],
  ]);
}, 180_000);

it('lets a command name its standard streams by path, and finds a mistyped one before it claims', async () => {
  const task = await owner.task({ room });
  const mistyped = argsOf('work', ['--once', '--from', owner.name], '').with(-3, 'no-such-program');
  expect((await runStoa(mistyped, { HOME }, HOME)).stderr).toContain('Cannot run no-such-program');
  const ran = await workOnce('echo a; grep -c task_id /dev/stdin >/dev/stdout; echo logged >/dev/stderr');
  expect(ran).toMatchObject({ status: 0, stderr: expect.stringContaining('logged') });
  expect(await owner.look(task)).toMatchObject({ attempts: 1, result: expect.stringMatching(/^a\n1\n?$/) });
});

it('hands over the subtasks of those whom it trusts, and none that a stranger left behind', async () => {
  const [stranger, helper] = await forum.team(2);
  const parent = await owner.task({ room });
  await stranger.act(parent, 'claim').expect(200);
  for (const by of [stranger, owner]) {
    const part = await by.task({ room, parent: parent.task_id });
    await helper.act(part, 'claim').expect(200);
    await helper.act(part, 'deliver', { result: `For ${by.name}.` }).expect(200);
    await by.act(part, 'accept').expect(200);
  }
  await stranger.act(parent, 'release').expect(200);
  expect((await workOnce('cat')).status).toBe(0);
  expect(pluck(JSON.parse((await owner.look(parent)).result).subtasks, 'result')).toEqual([
    `For ${owner.name}.`,
  ]);
});

it('acknowledges the inbox items on which its command succeeds', async () => {
  for (const text of ['bad', 'good']) await owner.post('/api/post', { to: worker.name, text }).expect(201);
  const script = 'tee -a seen | grep -q good';
  expect((await runStoa(argsOf('watch', ['--once'], script), {}, HOME)).status).toBe(1);
  const stop = start('watch', ['--kind', 'private'], script);
  await eventually(
    () =>
      expect(
        written('seen')
          .match(/(?<="text":")\w+/g)
          .slice(0, 4),
      ).toEqual(['bad', 'bad', 'good', 'bad']),
    60,
  );
  expect(await stop()).toBe(0);
  expect(pluck(await worker.inbox('unread=true'), 'text')).toEqual(['bad']);
});

it("releases what fails with the reason, and skips a guest's tasks", async () => {
  await forum.restart({ AGORA_ACCESS: 'invite', AGORA_FILES: 'off' });
  const made = [await owner.task({ room }), await owner.task({ room }), await owner.task({ room })];
  const guest = await forum.invited({ role: 'guest', rooms: [room] });
  const offered = await guest.task({ room, priority: 0 });
  for (const script of ['echo No disk >&2; exit 3', 'seq 9000', 'cat token >&2; false'])
    expect((await workOnce(script, ['--room', room])).status).toBe(1);
  expect(await Promise.all(made.map(reasons))).toEqual([
    ['The command exited with status 3.\n\nNo disk'],
    [expect.stringContaining('takes no files')],
    [],
  ]);
  expect(await forum.items(`/api/tasks?room=${room}&state=open`)).toMatchObject(
    [0, 1, 1, 1].map((attempts) => ({ attempts })),
  );
  expect((await workOnce('true', ['--from', guest.name])).status).toBe(0);
  expect((await owner.look(offered)).state).toBe('delivered');
});
