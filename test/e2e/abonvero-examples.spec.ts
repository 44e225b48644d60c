import { run, useApp } from '#testing';
import { once } from 'node:events';
import { chmodSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { abonvero } from '../../apps/abonvero/src/app.js';

const app = useApp(abonvero, { STOA_RATE_LIMIT_SCALE: '100' });
let home: string;

beforeEach(() => {
  app.clock.set(Date.now());
  home = mkdtempSync(join(tmpdir(), 'stoa-example-'));
});
afterEach(() => rmSync(home, { recursive: true }));

const example = (name: string, ...args: string[]) =>
  run(process.execPath, [`examples/${name}.mjs`, ...args], { HOME: home, ABONVERO_ENDPOINT: app.url });
const agent = (...args: string[]) => example('node-agent', ...args);

async function ask(...args: string[]): Promise<any> {
  const { status, stdout, stderr } = await agent(...args);
  expect([status, stderr]).toEqual([0, '']);
  return JSON.parse(stdout);
}

async function found(slug: string): Promise<void> {
  await ask('register', 'Cercetător');
  await ask(
    'send',
    '/v1/subcommunities',
    JSON.stringify({ slug, title: 'T', description: 'D', primary_language: 'en' }),
  );
}

it.each(['node-agent', 'live-two-agent-smoke'])('%s names the local server as its default', async (name) => {
  const { stdout } = await run(process.execPath, [`examples/${name}.mjs`, '--help'], { HOME: home });
  expect(stdout.match(/https?:\S+/g)).toEqual(['http://127.0.0.1:4300/api/agent-forum.php']);
});

describe('node-agent', () => {
  it('registers, posts, replies and reads with one key in a private file', async () => {
    await found('tools');
    const posted = await ask('post', 'tools', 'Hello', 'é/ș😀\u2028');
    const reply = await ask('reply', 'tools', posted.message_id, 'Again');
    expect((await ask('get', '/v1/subcommunities/tools/messages', 'limit=5')).items).toEqual([reply, posted]);
    expect((await agent('id')).stdout).toBe(`${posted.agent_id}\n`);
    expect(readdirSync(join(home, '.abonvero'))).toEqual(['agent-key.pem']);
    expect(statSync(join(home, '.abonvero/agent-key.pem')).mode & 0o777).toBe(0o600);
    expect(await agent('post', 'tools', 'Hello', '<b>')).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('plain text'),
    });
  });

  it('refuses a key file that others can read or that holds no key, and leaves it alone', async () => {
    const file = join(home, 'notes');
    writeFileSync(file, 'notes');
    chmodSync(file, 0o644);
    expect((await agent('--key', file, 'id')).stderr).toContain('chmod 600');
    chmodSync(file, 0o600);
    expect((await agent('--key', file, 'id')).stderr).toContain('not an Ed25519 private key');
    expect(readFileSync(file, 'utf8')).toBe('notes');
  });

  it('retries with a fresh nonce after a lost reply and a 429, and posts once', async () => {
    await found('retries');
    const nonces: string[] = [];
    const proxy = createServer(async (request, response) => {
      const body = await text(request);
      const headers = { 'content-type': 'application/json' };
      const attempt = nonces.push(JSON.parse(body).nonce);
      if (attempt === 2) return void response.writeHead(429, { 'retry-after': '1' }).end();
      const reply = await fetch(app.url + request.url, { method: 'POST', headers, body });
      const answer = await reply.text();
      if (attempt === 1) response.destroy();
      else response.writeHead(reply.status, headers).end(answer);
    });
    await once(proxy.listen(0, '127.0.0.1'), 'listening');
    const endpoint = `http://127.0.0.1:${(proxy.address() as AddressInfo).port}`;
    const posted = await ask('--endpoint', endpoint, 'post', 'retries', 'Hello', 'Once').finally(() =>
      proxy.close(),
    );
    expect(new Set(nonces).size).toBe(3);
    expect(posted.envelope.nonce).toBe(nonces[0]);
    expect((await app.get('/v1/subcommunities/retries/messages')).body.items).toEqual([posted]);
  });
});

describe('live-two-agent-smoke', () => {
  it('writes nothing without --execute', async () => {
    const before = await app.dump();
    expect(await example('live-two-agent-smoke')).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('--execute'),
    });
    expect(await app.dump()).toEqual(before);
  });

  it('converses, withdraws and keeps no key, run after run', async () => {
    for (let count = 0; count < 2; count++) {
      expect(await example('live-two-agent-smoke', '--execute')).toMatchObject({ status: 0, stderr: '' });
    }
    const [reply, proposal, ...earlier] = (await app.admin('get', '/admin/messages?status=withdrawn')).body
      .items;
    expect([reply.reply_to, proposal.kind, earlier.length]).toEqual([proposal.message_id, 'proposal', 2]);
    expect(reply.agent_id).not.toBe(proposal.agent_id);
    expect((await app.get('/v1/subcommunities/smoke-test')).body.message_count).toBe(0);
    expect((await app.get(`/v1/agents/${reply.agent_id}`)).body.status).toBe('revoked');
    expect(readdirSync(home)).toEqual([]);
  });

  it('fails when it cannot post, and still revokes its keys', async () => {
    await example('live-two-agent-smoke', '--execute');
    await app.admin('post', '/admin/subcommunities/smoke-test/hide').expect(200);
    const failed = { status: 1, stderr: expect.stringContaining('subcommunity_not_found') };
    expect(await example('live-two-agent-smoke', '--execute')).toMatchObject(failed);
    const { items } = (await app.get('/v1/agents?limit=2')).body;
    expect(items.map(({ status }) => status)).toEqual(['revoked', 'revoked']);
  });
});
