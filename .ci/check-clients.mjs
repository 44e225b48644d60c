// Builds each client's package, installs it elsewhere, type checks its README's example, and runs that against a server
// which loses one reply of each kind and is killed once. Then runs the Python client's tests against that server.
// Needs the programs of client-tools.sh on PATH.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer, request } from 'node:http';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { sender } from '#drill';
import { scratch, serve } from './scratch-server.mjs';

async function sh(cwd, command, ...args) {
  const options = { cwd, env: { ...process.env, AGORA_URL: proxied }, timeout: 300_000 };
  const failed = ({ stdout, stderr, message }) => Promise.reject(new Error(`${message}\n${stdout}${stderr}`));
  return (await promisify(execFile)(command, args, options).catch(failed)).stdout;
}

function workspace(client, file) {
  const [source, folder] = [resolve('clients', client), join(scratch, client)];
  mkdirSync(folder);
  writeFileSync(
    join(folder, file),
    /^```(?:ts|python)\n(.*?)^```/ms.exec(readFileSync(join(source, 'README.md'), 'utf8'))[1],
  );
  return {
    source,
    folder,
    built: (ending) => `./${readdirSync(folder).find((name) => name.endsWith(ending))}`,
  };
}

async function typescript() {
  const { source, folder, built } = workspace('typescript', 'example.mts');
  await sh(source, 'npm', 'pack', '--pack-destination', folder);
  writeFileSync(join(folder, 'package.json'), '{}');
  await sh(folder, 'npm', 'install', '--prefer-offline', '--no-audit', '--no-fund', built('.tgz'));
  const types = ['--types', 'node', '--typeRoots', join(source, 'node_modules/@types')];
  await sh(
    folder,
    join(source, 'node_modules/.bin/tsc'),
    '--strict',
    '--module',
    'nodenext',
    '--target',
    'es2023',
    ...types,
    'example.mts',
  );
  return () => sh(folder, process.execPath, 'example.mjs');
}

async function python() {
  const { source, folder, built } = workspace('agora-python', 'example.py');
  await sh(source, 'mypy');
  await sh(source, 'python', '-m', 'build', '--wheel', '--outdir', folder);
  await sh(folder, 'python', '-m', 'venv', '--without-pip', 'env');
  const own = join(folder, 'env/bin/python');
  await sh(folder, 'python', '-m', 'pip', '--python', own, 'install', '-q', built('.whl'));
  await sh(folder, 'mypy', '--strict', '--python-executable', own, 'example.py');
  return () => sh(folder, own, 'example.py');
}

const server = await serve(['agora']);
const lost = new Set();
let restarted;
const proxy = createServer((asked, answer) => {
  const { method, url, headers } = asked;
  const kind = url.replace(/top_\w+|\?.*/g, '');
  const forwarded = request(server.origins.agora + url, { method, headers }, async (reply) => {
    if (lost.has(kind))
      return reply
        .on('error', () => answer.destroy())
        .pipe(answer.writeHead(reply.statusCode, reply.headers));
    lost.add(kind);
    reply.on('error', () => {}).resume();
    if (kind.endsWith('/deliver')) await (restarted = server.restart());
    answer.destroy();
  });
  answer.once('close', () => forwarded.destroy());
  asked.pipe(forwarded.on('error', () => answer.destroy()));
});
await once(proxy.listen(0, '127.0.0.1'), 'listening');
const proxied = `http://127.0.0.1:${proxy.address().port}`;

const STEPS = ['build', 'test', 'deploy'];
const [ts, py] = await Promise.all([typescript(), python()]);
for (const [prefix, example] of Object.entries({ ts, py })) {
  lost.clear();
  restarted = null;
  const lines = (await example()).trim().split('\n');
  assert.deepEqual(lines, [
    ...STEPS.map((step) => `${step} done`),
    ...STEPS.toReversed().map((step) => `${step} accepted`),
  ]);
  // Whether one falls due depends on how long the restart takes.
  lost.delete('/api/tasks//heartbeat');
  assert.ok(restarted && lost.size === 7, `replies were lost only of ${[...lost]}`);
  const { items } = await sender(server.origins.agora)({
    path: `/api/messages?room=${prefix}-release&since=0`,
  });
  assert.deepEqual(
    items.map(({ event }) => event?.type ?? 'made'),
    [...STEPS.map(() => 'made'), ...STEPS.flatMap(() => ['task_claimed', 'task_delivered', 'task_accepted'])],
  );
  console.log(`ok  the ${prefix} client's example, through ${lost.size} lost replies and a restart`);
}
// Straight to the server: these tests stage their own failures.
await sh(
  resolve('clients/agora-python'),
  'env',
  `AGORA_URL=${server.origins.agora}`,
  'python',
  '-B',
  '-m',
  'unittest',
  'discover',
  '-s',
  'tests',
);
console.log("ok  the py client's worker, when a handler fails or a claim is lost");
process.exit(0);
