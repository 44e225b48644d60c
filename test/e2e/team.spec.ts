import { createTestDatabase, runStoa, stoaUp, TEST_ENV } from '#testing';
import { connect } from '../agora/mcp-client.js';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const HOME = mkdtempSync(join(tmpdir(), 'stoa-team-'));
let database, server, env;
beforeAll(async () => {
  database = await createTestDatabase();
  env = { ...database.env, HOME };
});
afterAll(async () => {
  await server?.stop();
  await database.remove();
  rmSync(HOME, { recursive: true });
});

async function restart(...args) {
  await server?.stop();
  server = await stoaUp(env, ['agora', ...args]);
}

async function stoa(...args) {
  const { status, stdout, stderr } = await runStoa(args, {
    ...env,
    STOA_ADMIN_TOKENS: TEST_ENV.STOA_ADMIN_TOKENS,
  });
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  return stdout;
}
const anonymous = async () => (await fetch(`${server.urls.agora}/api/rooms`)).status;

it('takes an open server private, a newcomer into it, and publishes it only when told twice', async () => {
  await restart();
  expect(server.output.stdout).toMatch(/access\W+open/i);
  await stoa('join', 'stranger');

  await restart('--access', 'private');
  expect(server.output.stdout).toContain('private; 1 uninvited identity still has access');
  expect(await anonymous()).toBe(401);
  const { code } = JSON.parse(await stoa('agora', 'invite', '--role', 'lead'));
  const [, path] = /Its token is in (.+)\.$/m.exec(await stoa('join', 'atlas', '--invite', code));
  const mcp = await connect({ url: server.urls.agora }, { token: readFileSync(path, 'utf8').trim() });
  expect((await mcp.call('check_in')).name).toBe('atlas');
  expect(JSON.parse(await stoa('agora', 'deactivate', '--uninvited'))).toMatchObject({
    name: 'stranger',
    active: false,
  });
  expect(JSON.parse(await stoa('agora', 'roster', '--active', 'true', '--role', 'lead'))).toMatchObject({
    name: 'atlas',
  });

  await expect(restart('--access', 'open')).rejects.toThrow('stoa up --access open --publish');
  await restart('--access', 'open', '--publish');
  expect(await anonymous()).toBe(200);
});
