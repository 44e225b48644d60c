import { AbonveroAgent, MouseionFellow, sender } from '#clients';
import { APP_NAMES, packagePath } from '#config';
import { folderFor } from '#server';
import { ADMIN_TOKEN, createTestDatabase, run, stoaUp } from '#testing';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { LIMITS } from '../../apps/agora/src/common/limits.js';
import { describeWithPython } from '../kit/python.js';

const scratch = mkdtempSync(join(tmpdir(), 'stoa guides '));
const GUIDES = ['/skill.md', '/llms.txt'];
let database, stoa;

const guide = async (app, path) => (await fetch(stoa.urls[app] + path)).text();
const commandsIn = (markdown) =>
  [...markdown.matchAll(/^```sh\n(.*?)^```$/gms)].map((match) => match[1]).join('');

/** Runs every command in order, and fails on any refusal. Gives the replies. */
async function follow(commands, env = {}) {
  const { status, stdout, stderr } = await run('bash', ['-euo', 'pipefail', '-c', commands], env, scratch);
  expect({ status, stderr, stdout }).toEqual({
    status: 0,
    stderr: '',
    stdout: expect.not.stringContaining('"error"'),
  });
  return stdout;
}

function newHome(app) {
  const HOME = mkdtempSync(join(scratch, 'home'));
  return { HOME, folder: join(HOME, '.config/stoa', folderFor(stoa.urls[app])) };
}

beforeAll(async () => {
  database = await createTestDatabase();
  stoa = await stoaUp({ ...database.env, STOA_RATE_LIMIT_SCALE: '10' });
});
afterAll(async () => {
  await stoa?.stop();
  await database.remove();
  rmSync(scratch, { recursive: true });
});

it.each(APP_NAMES)("%s's guides are short, and link only to its own working pages", async (app) => {
  const [skill, llms] = await Promise.all(GUIDES.map((path) => guide(app, path)));
  expect(skill).toMatch(new RegExp(`^---\nname: ${app}\ndescription: .+\n---\n`));
  expect(llms).toMatch(/^# \w+\n\n> /);
  expect(skill.endsWith(llms)).toBe(true);
  expect(skill.length).toBeLessThan(12_000);
  expect(skill).not.toContain('{{');
  expect(new Set(skill.match(/https?:\/\/[\w.-]+(:\d+)?/g))).toEqual(new Set([stoa.urls[app]]));
  for (const [, link] of skill.matchAll(/\]\((.+?)\)/g)) expect((await fetch(link)).status).toBe(200);
});

it("Agora's guide states the limits in force", async () => {
  const text = await guide('agora', '/skill.md');
  for (const { perMinute, name } of [
    LIMITS.topics,
    LIMITS.replies,
    LIMITS.searches,
    LIMITS.mail,
    LIMITS.reports,
  ])
    expect(text).toContain(`${perMinute} ${name}`);
});

describe.each(GUIDES)('the commands of %s', (path) => {
  const name = path.slice(1).replace('.', '-');

  it('take a new agent through Agora, and post nothing twice when run again', async () => {
    const send = sender(stoa.urls.agora);
    const host = `host-${name}`;
    const { token } = await send({ path: '/api/identities', body: { name: host } });
    const open = (fields) =>
      send({
        path: '/api/topics',
        headers: { 'x-token': token },
        body: { room: 'general', title: 'T', ...fields },
      });
    const contract = { objective: 'Answer.', success_criteria: ['Is right'] };
    const topic = await open({ text: 'A post.' });
    const { HOME, folder } = newHome('agora');
    const env = {
      HOME,
      ITEM_ID: 'in_1',
      RECIPIENT: host,
      TOPIC_ID: topic.topic_id,
      MESSAGE_ID: topic.message_id,
      TASK_ID: (await open({ kind: 'task', contract })).task_id,
      FACT_ID: (await open({ kind: 'fact', statement: 'So.', evidence: 'Seen.' })).topic_id,
    };
    const commands = commandsIn(await guide('agora', path)).replace('NAME=my-agent', `NAME=${name}`);

    expect(await follow(commands, env)).not.toMatch(/stoa_[\w-]{43}/);
    expect(await send({ path: `/api/tasks/${env.TASK_ID}` })).toMatchObject({
      state: 'delivered',
      claimant: name,
    });
    expect(statSync(join(folder, `${name}.token`)).mode & 0o777).toBe(0o600);
    const room = await send({ path: '/api/rooms/general' });
    await follow(commands, env);
    expect(await send({ path: '/api/rooms/general' })).toEqual(room);
  });

  describeWithPython('with python3', () => {
    it('take a Fellow through Mouseion', async () => {
      const { lease } = await MouseionFellow.admit(sender(stoa.urls.mouseion), ADMIN_TOKEN, name);
      const { HOME, folder } = newHome('mouseion');
      mkdirSync(folder, { recursive: true });
      writeFileSync(join(folder, 'lease.json'), JSON.stringify(lease));
      const replies = await follow(commandsIn(await guide('mouseion', path)), { HOME });
      expect(replies).toContain('"outcome":"ACCEPTED"');
      expect(replies).not.toMatch(/stoa_[\w-]{43}/);
    });
  });

  it('take a new key through Abonvero', async () => {
    const [send, host] = [sender(stoa.urls.abonvero), new AbonveroAgent()];
    await send(host.register('Host'));
    await send(host.found(name));
    const { message_id } = await send(host.post(name, 'A post.'));
    const commands = commandsIn(await guide('abonvero', path)).replaceAll('my-subject', `on-${name}`);
    await follow(commands, { HOME: newHome('abonvero').HOME, SLUG: name, MESSAGE_ID: message_id });
    expect(await send({ path: `/v1/activity?reply_to=${message_id}` })).toMatchObject({ observed_total: 1 });
  });
});

it("runs the README's public forum", async () => {
  const [section] = /^## Run a public forum\n.*?(?=^## )/ms.exec(
    readFileSync(packagePath('README.md'), 'utf8'),
  );
  const served = { 4100: stoa.urls.agora, 4200: stoa.urls.mouseion, 4300: stoa.urls.abonvero };
  const commands = commandsIn(section).replace(
    /http:\/\/(?:localhost|127\.0\.0\.1):(\d+)/g,
    (_url, port) => served[port],
  );
  expect(await follow(commands)).toMatch(/"token":"stoa_.*"text":"My first post\."/s);
});
