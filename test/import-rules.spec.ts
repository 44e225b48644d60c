import { spawnSync } from 'node:child_process';
import {
  copyFileSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';

const PATHS = 'import-x/no-restricted-paths';
const SPECIFIER = 'no-restricted-imports';

const TARGETS = [
  'libs/text/src/index.ts',
  'libs/testing/src/index.ts',
  'apps/agora/src/rooms/index.ts',
  'apps/agora/src/tasks/index.ts',
  'apps/mouseion/src/events/index.ts',
  'apps/abonvero/src/messages/index.ts',
];

// Each row is a file, what it imports, and the rules that must refuse it.
const CASES: [string, string, string[]][] = [
  ['libs/text/src/app.ts', '../../../apps/agora/src/rooms/index.js', [PATHS]],
  ['config/app.ts', '../apps/agora/src/rooms/index.js', [PATHS]],
  ['apps/mouseion/src/app.ts', '../../agora/src/rooms/index.js', [PATHS]],
  ['apps/cli/src/app.ts', '../../agora/src/rooms/index.js', []],
  ['apps/cli/src/lib-by-path.ts', '../../../libs/text/src/index.js', [SPECIFIER]],
  ['libs/core/src/lib-by-path.ts', '../../text/src/index.js', [SPECIFIER]],
  ['apps/cli/src/lib-by-name.ts', '#text', []],
  ['apps/cli/src/testing.ts', '#testing', [PATHS]],
  ['apps/cli/src/testing.spec.ts', '#testing', []],
  ['apps/agora/src/messages/later-layer.ts', '../tasks/index.js', [PATHS]],
  ['apps/agora/src/messages/earlier-layer.ts', '../rooms/index.js', []],
  ['apps/agora/src/facts/same-layer.ts', '../tasks/index.js', []],
  ['apps/mouseion/src/tokens/later-layer.ts', '../events/index.js', [PATHS]],
  ['apps/mouseion/src/oversight/earlier-layer.ts', '../events/index.js', []],
  ['apps/abonvero/src/agents/later-layer.ts', '../messages/index.js', [PATHS]],
  ['apps/cli/src/hen.ts', './egg.js', ['import-x/no-cycle']],
  ['apps/cli/src/egg.ts', './hen.js', ['import-x/no-cycle']],
  ['apps/cli/src/forward-ref.ts', '@nestjs/common', [SPECIFIER]],
];

const SQL = 'stoa/sql-in-repositories';
const ACCESS = 'no-restricted-syntax';

// Each row is a file, an expression in it, and the rules that must refuse that.
const SQL_CASES: [string, string, string[]][] = [
  ['apps/agora/src/rooms/query.service.ts', 'db.query(text)', [SQL]],
  ['apps/mouseion/src/rooms/orm.service.ts', 'db.repository(Lease)', [SQL]],
  ['apps/abonvero/src/agents/send.service.ts', 'tx.send(text)', [SQL]],
  ['libs/core/src/text.ts', '`SELECT 1 FROM ${table}`', [SQL]],
  ['apps/mouseion/src/rooms/rooms.repository.ts', "db.query('SELECT 1')", []],
  ['apps/agora/src/tasks/round.repository.ts', "'SELECT text FROM agora.messages'", [ACCESS]],
  ['apps/agora/src/tasks/join.repository.ts', '`SELECT 1 FROM ${a} JOIN "agora"."topics" t`', [ACCESS]],
  ['apps/agora/src/tasks/orm.repository.ts', 'db.repository(Room)', [ACCESS]],
  ['apps/agora/src/tasks/through.repository.ts', '`SELECT text FROM ${readable(audience).messages} m`', []],
  ['apps/agora/src/access/rule.ts', "'(SELECT * FROM agora.events)'", []],
];

let root;
let results;

// The real configuration runs on a small tree of its own, so that no bad file ever enters this one.
beforeAll(() => {
  root = realpathSync(mkdtempSync(join(tmpdir(), 'stoa-lint-')));
  const write = (file, text) => {
    mkdirSync(dirname(join(root, file)), { recursive: true });
    writeFileSync(join(root, file), text);
  };
  for (const file of ['eslint.config.js', 'package.json']) copyFileSync(file, join(root, file));
  symlinkSync(resolve('node_modules'), join(root, 'node_modules'));
  write(
    'tsconfig.build.json',
    JSON.stringify({ compilerOptions: { noResolve: true, lib: ['es5'], types: [] } }),
  );
  for (const file of TARGETS) write(file, 'export const forwardRef = 1;');
  for (const [file, from] of CASES)
    write(file, `import { forwardRef } from '${from}'; export { forwardRef };`);
  for (const [file, code] of SQL_CASES) write(file, `export const result = ${code};`);
  const eslint = [resolve('node_modules/eslint/bin/eslint.js'), '--format=json', 'apps', 'libs', 'config'];
  const { stdout, stderr } = spawnSync(process.execPath, eslint, { cwd: root, encoding: 'utf8' });
  if (!stdout) throw new Error(stderr);
  results = JSON.parse(stdout);
});
afterAll(() => rmSync(root, { recursive: true }));

test.each([...CASES, ...SQL_CASES])('%s with %s breaks %j', (file, _from, rules) => {
  const { messages } = results.find(({ filePath }) => filePath === join(root, file));
  expect(messages.map(({ ruleId }) => ruleId)).toEqual(rules);
});

test('nest-cli.json names every app and lib', () => {
  const { projects } = JSON.parse(readFileSync('nest-cli.json', 'utf8'));
  const folders = ['apps', 'libs'].flatMap((parent) =>
    readdirSync(parent).map((name) => `${parent}/${name}`),
  );
  expect(
    Object.values<any>(projects)
      .map(({ root }) => root)
      .sort(),
  ).toEqual(folders.sort());
});
