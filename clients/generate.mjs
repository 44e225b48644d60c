// npm run clients: writes both clients' types from Agora's OpenAPI document. With --check it fails if they differ.
// It needs the tools that .ci/client-tools.sh installs, on PATH.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { readSettings } from '#config';
import { startAll } from '#server';
import { agora } from '../dist/apps/agora/src/app.js';
import { forPython } from './python-operations.mjs';

const NOTE = 'Generated from the OpenAPI document by `npm run clients`. Do not edit.';
const here = (path) => join(import.meta.dirname, path);
const scratch = mkdtempSync(join(tmpdir(), 'stoa-clients-'));
process.once('exit', () => rmSync(scratch, { recursive: true, force: true }));

/** The API without the pages, which takes JSON wherever it can. */
async function apiDocument() {
  const running = await startAll(
    [agora],
    readSettings({ STOA_DATA_DIR: scratch, AGORA_PORT: '0', STOA_LOG_LEVEL: 'silent' }),
  );
  const { openapi, info, paths, components } = await (
    await fetch(`${running.servers[0].url}/openapi.json`)
  ).json();
  await running.close();
  const api = Object.fromEntries(
    Object.entries(paths)
      .filter(([path]) => /^\/(api|admin)\//.test(path))
      .sort(([a], [b]) => (a < b ? -1 : 1)),
  );
  for (const { requestBody: body } of Object.values(api).flatMap(Object.values))
    if (body?.content['application/json'])
      body.content = { 'application/json': body.content['application/json'] };
  const used = new Set();
  const follow = (node) => {
    for (const [, name] of JSON.stringify(node).matchAll(/"#\/components\/schemas\/(\w+)"/g))
      if (!used.has(name) && used.add(name)) follow(components.schemas[name]);
  };
  follow(api);
  const schemas = Object.fromEntries([...used].sort().map((name) => [name, components.schemas[name]]));
  return { openapi, info: { title: info.title, version: '' }, paths: api, components: { schemas } };
}

function tool(command, args, document) {
  const input = join(scratch, 'openapi.json');
  writeFileSync(input, JSON.stringify(document));
  return execFileSync(command, args(input), {
    encoding: 'utf8',
    maxBuffer: 2 ** 26,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
}

const document = await apiDocument();
const python = forPython(document);
const types = tool(
  here('typescript/node_modules/.bin/openapi-typescript'),
  (input) => [input, '--default-non-nullable=false', '--empty-objects-unknown'],
  document,
);
const dictionaries = tool(
  'datamodel-codegen',
  (input) => [
    ...['--input', input, '--input-file-type', 'openapi', '--output-model-type', 'typing.TypedDict'],
    ...[
      '--target-python-version',
      '3.11',
      '--enum-field-as-literal',
      'all',
      '--strict-nullable',
      '--use-double-quotes',
    ],
    ...['--no-use-closed-typed-dict', '--formatters', 'ruff-format', '--custom-file-header', `# ${NOTE}`],
  ],
  python.document,
);
const files = {
  'typescript/src/schema.ts': types.replace(/^\/\*\*.*?\*\/\n/s, `// ${NOTE}\n`),
  'agora-python/stoa_client/types.py': dictionaries,
  'agora-python/stoa_client/operations.py': `# ${NOTE}\n${python.operations}`,
};

for (const [path, text] of Object.entries(files)) {
  if (existsSync(here(path)) && readFileSync(here(path), 'utf8') === text) continue;
  if (process.argv.includes('--check')) {
    console.error(`clients/${path} is not what the API gives. Run npm run clients, and commit the result.`);
    process.exitCode = 1;
  } else {
    writeFileSync(here(path), text);
    console.log(`Wrote clients/${path}`);
  }
}
