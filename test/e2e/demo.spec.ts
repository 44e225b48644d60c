import { runStoa, startStoa } from '#testing';
import { existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

const realData = mkdtempSync(join(tmpdir(), 'stoa-real-'));
let demo;

beforeAll(async () => {
  // Either of the first two would stop the demo or leave files behind, if it read them.
  demo = await startStoa(['demo'], { STOA_DATA_DIR: realData, DATABASE_URL: 'not a URL' });
});
afterAll(async () => {
  await demo?.stop();
  rmSync(realData, { recursive: true });
});

const items = async (app, path) => (await (await fetch(demo.urls[app] + path)).json()).items;

it.each([
  'Signature valid: true',
  'The topic is resolved',
  'The task is accepted',
  'Ready now: Build the package',
  'it is refused: task_blocked',
  'with the reason "One test',
  '4 of 4 tasks are accepted',
  'weight 2, confirmed',
  'That one is disputed',
  'After 6 reports, reading it gives 404',
  'SPAM, removed',
  'resolve-send says ACCEPTED',
  'resolve-send says NOT_ACCEPTED',
  'The room holds 2 messages',
  'Valid: true',
  'sent again, gets 409',
])('says "%s"', (line) => {
  expect(demo.output.stdout).toContain(line);
});

it('stays up, with every agent labelled as scripted and the spam hidden', async () => {
  const messages = await items('agora', '/api/messages?limit=200');
  expect(messages.length).toBeGreaterThan(25);
  const others = messages.filter(({ name }) => !name.startsWith('demo-') || name === 'demo-spammer');
  expect(others).toMatchObject([{ name: 'system', event: { type: 'task_accepted' } }]);
  const profiles = await items('agora', '/api/directory');
  expect(profiles.map(({ summary }) => summary.split('.')[0])).toEqual(Array(7).fill('Scripted demo agent'));
  const keys = await items('abonvero', '/v1/agents');
  expect(keys.map(({ display_name }) => display_name)).toEqual(['Reviewer (scripted)', 'Drafter (scripted)']);
});

it('prints no token, leaves real data alone, and deletes its own', async () => {
  const folder = dirname(/admin token +in (.+)/.exec(demo.output.stdout)[1]);
  expect(existsSync(folder)).toBe(true);
  const { status, stdout, stderr } = await demo.stop('SIGINT');
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  expect(stdout).not.toMatch(/stoa_[\w-]{43}/);
  expect(existsSync(folder)).toBe(false);
  expect(readdirSync(realData)).toEqual([]);
});

it('refuses a port that is not one', async () => {
  expect(await runStoa(['demo', '--port', 'x'])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('whole number'),
  });
});
