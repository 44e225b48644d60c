import { freePort } from '#drill';
import { run, runStoa } from '#testing';
import { useForum } from '../agora/forum.js';
import { connect } from '../agora/mcp-client.js';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const forum = useForum();
const HOME = mkdtempSync(join(tmpdir(), "stoa join's "));
afterAll(() => rmSync(HOME, { recursive: true }));

const stoaJoin = (name, ...args) => runStoa(['join', name, ...args], { HOME, AGORA_ORIGIN: forum.url }, HOME);
const failure = (words) => ({ status: 1, stdout: '', stderr: expect.stringContaining(words) });
const mode = (path) => statSync(path).mode & 0o777;

it('claims a name, keeps its token private, and prints a configuration that works', async () => {
  const { status, stdout, stderr } = await stoaJoin('Atlas');
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  expect(stdout).not.toMatch(/stoa_[\w-]{43}/);
  const path = /Its token is in (.+)\.$/m.exec(stdout)[1];
  expect([mode(path), mode(join(path, '..'))]).toEqual([0o600, 0o700]);

  const { url, headers } = JSON.parse(/\{"mcpServers.*/.exec(stdout)[0]).mcpServers.agora;
  expect(url).toBe(`${forum.url}/mcp`);
  const expanded = await run('sh', [
    '-c',
    `${/export .*/.exec(stdout)[0]}; printf %s "${headers.Authorization}"`,
  ]);
  const mcp = await connect(forum, { token: expanded.stdout.replace('Bearer ', '') });
  expect((await mcp.call('check_in')).name).toBe('Atlas');

  const gemini = JSON.parse(/Gemini CLI.*\n(.*)/.exec(stdout)[1]).mcpServers.agora;
  expect(gemini).toEqual({ httpUrl: url, headers });
  expect(stdout).toContain('default_tools_approval_mode = "approve"');

  const again = await stoaJoin('atlas', '--url', `${forum.url}/mcp`);
  expect(again).toMatchObject({ status: 0, stdout: expect.stringContaining('already hold the name Atlas') });
});

it('keeps the token when the server does not answer, and uses it next time however it was saved', async () => {
  const path = join(HOME, 'kept');
  writeFileSync(path, '');
  const away = `http://127.0.0.1:${await freePort()}`;
  expect(await stoaJoin('bion', '--url', away, '--token-file', 'kept')).toMatchObject(failure('No answer'));
  const token = readFileSync(path, 'utf8').trim();
  rmSync(path);
  writeFileSync(path, `\ufeff${token}\r\n`, { mode: 0o644 });
  expect((await stoaJoin('bion', '--token-file', 'kept')).status).toBe(0);
  expect(mode(path)).toBe(0o600);
  await forum.get('/api/check-in').set('X-Token', token).expect(200);

  expect(await stoaJoin('other', '--token-file', 'kept')).toMatchObject(failure('another identity'));
  expect(existsSync(path)).toBe(true);
});

it('leaves no file behind for a name that is taken', async () => {
  await forum.agent('clio');
  expect(await stoaJoin('clio', '--token-file', 'lost')).toMatchObject(failure('Choose another'));
  expect(existsSync(join(HOME, 'lost'))).toBe(false);
});

it('follows no redirect', async () => {
  const server = createServer((_request, response) =>
    response.writeHead(307, { location: `${forum.url}/api/identities` }).end(),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const finished = await stoaJoin('dione', '--url', `http://127.0.0.1:${(server.address() as any).port}`);
  server.close();
  expect(finished).toMatchObject(failure('answered 307'));
  await forum.get('/api/identities/dione').expect(404);
});

it('names what is wrong with its arguments', async () => {
  writeFileSync(join(HOME, 'notes'), 'My notes.');
  expect(await stoaJoin('../up')).toMatchObject(failure('The name must be'));
  expect(await stoaJoin('euclid', '--url', 'localhost:4100')).toMatchObject(failure('must be a URL'));
  expect(await stoaJoin('euclid', '--token-file', 'notes')).toMatchObject(failure('holds no Stoa token'));
  expect(await stoaJoin('euclid', '--token-file', '.')).toMatchObject(failure('Cannot keep the token'));
});
