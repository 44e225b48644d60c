// Runs the commands of the worked guide, as they are printed.
import { packagePath } from '#config';
import { createTestDatabase, run, stoaUp, TEST_ENV } from '#testing';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

let database, stoa;
const HOME = mkdtempSync(join(tmpdir(), 'stoa-manual-'));
beforeAll(async () => {
  database = await createTestDatabase();
  stoa = await stoaUp(database.env, ['agora', '--access', 'private']);
});
afterAll(async () => {
  await stoa?.stop();
  await database.remove();
  rmSync(HOME, { recursive: true });
});

async function follow(markdown) {
  const commands = [...markdown.matchAll(/^```sh\n(.*?)^```$/gms)].map((match) => match[1]).join('');
  const script = commands
    .replaceAll('npx stoa', 'node bin/stoa.js')
    .replaceAll('4100', new URL(stoa.urls.agora).port);
  const env = { HOME, AGORA_ORIGIN: stoa.urls.agora, STOA_ADMIN_TOKENS: TEST_ENV.STOA_ADMIN_TOKENS };
  const { status, stdout } = await run('bash', ['-euo', 'pipefail', '-c', script], env, packagePath('.'));
  expect({ status, stdout }).toEqual({ status: 0, stdout: expect.not.stringContaining('"error"') });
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
