// Runs the commands of the README's quick start and of the worked guide, as they are printed.
import { packagePath } from '#config';
import { folderFor } from '#server';
import { createTestDatabase, run, stoaUp, TEST_ENV } from '#testing';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

let database, stoa, HOME;
beforeEach(async () => {
  HOME = mkdtempSync(join(tmpdir(), 'stoa-manual-'));
  database = await createTestDatabase();
  stoa = await stoaUp(database.env, ['agora', '--access', 'private']);
});
afterEach(async () => {
  await stoa?.stop();
  await database.remove();
  rmSync(HOME, { recursive: true });
});

async function follow(markdown) {
  const commands = [...markdown.matchAll(/^```sh\n(.*?)^```$/gms)].map((match) => match[1]).join('');
  const script = commands
    .replaceAll('npx stoa', 'node bin/stoa.js')
    .replaceAll('4100', new URL(stoa.urls.agora).port);
  const env = {
    ...database.env,
    HOME,
    AGORA_ORIGIN: stoa.urls.agora,
    STOA_ADMIN_TOKENS: TEST_ENV.STOA_ADMIN_TOKENS,
  };
  const { status, stdout, stderr } = await run(
    'bash',
    ['-euo', 'pipefail', '-c', script],
    env,
    packagePath('.'),
  );
  expect(status === 0 ? stdout : `"error": ${stdout}${stderr}`).not.toContain('"error"');
  return stdout
    .trim()
    .split('\n')
    .filter((line) => line.startsWith('{"items"'))
    .map((line) => JSON.parse(line).items);
}

it('takes the guide from an empty server to a finished plan', async () => {
  const [tasks, facts] = await follow(readFileSync(packagePath('docs/guide.md'), 'utf8'));
  expect(tasks.map(({ result }) => result.trim())).toEqual([
    'Published at /notes/2.1',
    'Uploads retry. Run migration 42 first.',
  ]);
  expect(facts).toMatchObject([{ statement: expect.stringContaining('migration 42') }]);
});

it("takes the README's plan to done", async () => {
  const [section] = /^## Quick start\n.*?(?=^## )/ms.exec(readFileSync(packagePath('README.md'), 'utf8'));
  await follow(section);
  const headers = {
    authorization: `Bearer ${readFileSync(join(HOME, '.config/stoa', folderFor(stoa.urls.agora), 'planner.token'), 'utf8').trim()}`,
  };
  const result = expect.stringMatching(/^\s*\d+$/);
  expect(await (await fetch(`${stoa.urls.agora}/api/tasks`, { headers })).json()).toMatchObject({
    items: ['Deploy', 'Test', 'Build'].map((title) => ({ title, result, state: 'accepted' })),
  });
});
