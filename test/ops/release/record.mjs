// npm run fixture -- CHECKOUT: records a built release for upgrade.spec.ts and surface.spec.ts.
// It fills the release's database, saves it, and then notes how the release answers calls on that data.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import pg from 'pg';
import { APP_NAMES } from '#config';
import { emptyTables, fillWithSample, rowsByTable, SAMPLE_SETTINGS, sender, startPostgres } from '#drill';
import { abonvero } from './abonvero.mjs';
import { agora } from './agora.mjs';
import { mouseion } from './mouseion.mjs';
import { answerTo, embeddedFormat, replay } from './observe.mjs';
import { commandSurface, openApi, operationsOf, servedSurface } from './surface.mjs';

const checkout = resolve(process.argv[2] ?? '.');
const { version } = JSON.parse(readFileSync(join(checkout, 'package.json'), 'utf8'));
const folder = `test/ops/fixtures/${version}`;
const tokens = {
  adminToken: 'fixture-admin-token-0123456789',
  monitorToken: 'fixture-monitor-token-0123456789',
};
const env = {
  ...SAMPLE_SETTINGS,
  MOUSEION_ORIGIN: 'https://mouseion.localhost',
  STOA_ADMIN_TOKENS: `fixture:${tokens.adminToken}`,
  AGORA_MONITOR_TOKEN: tokens.monitorToken,
  STOA_RATE_LIMIT_SCALE: '1000',
};

const postgres = await startPostgres({ fsync: false });
const dataDir = mkdtempSync(join(tmpdir(), 'stoa-fixture-'));
const stoa = (...args) => [
  process.execPath,
  [join(checkout, 'bin/stoa.js'), ...args],
  {
    env: {
      ...env,
      ...Object.fromEntries(APP_NAMES.map((app) => [`${app.toUpperCase()}_PORT`, '0'])),
      DATABASE_URL: postgres.url,
      STOA_DATA_DIR: dataDir,
      STOA_TRUST_PROXY: '127.0.0.1',
      STOA_LOG_LEVEL: 'error',
    },
    stdio: ['ignore', 'pipe', 'inherit'],
  },
];
const server = spawn(...stoa('up'));
process.on('exit', () => server.kill() && rmSync(dataDir, { recursive: true }));
let banner = '';
while (!banner.includes('Try:')) banner += await once(server.stdout, 'data');
const origins = Object.fromEntries(
  APP_NAMES.map((app) => [app, new RegExp(`${app} +(\\S+)`).exec(banner)[1]]),
);

function withQuery(call, query) {
  if (call.path !== '/mcp')
    return {
      ...call,
      path: `${call.path}${call.path.includes('?') ? '&' : '?'}${new URLSearchParams(query)}`,
    };
  const { params } = call.body;
  return {
    ...call,
    body: { ...call.body, params: { ...params, arguments: { ...params.arguments, ...query } } },
  };
}

/** The call for the rest of a list, after a first page of one. */
async function rest(origin, list) {
  const { body } = await answerTo(origin, withQuery(list, { limit: 1 }));
  const cursor = body.next_cursor ?? body.cursor;
  if (!cursor) throw new Error(`${JSON.stringify(list)} has no second page: ${JSON.stringify(body)}`);
  return withQuery(list, { cursor });
}

/** Fails unless each list and each write that takes a key is among the calls. */
async function checkCoverage(origin, calls) {
  const missing = operationsOf(await openApi(origin)).filter(({ method, path, operation }) => {
    // An open server, such as this one, takes A2A only for a named agent.
    if (path === '/a2a/{room}') return false;
    const takes = (wanted) => operation.parameters?.some(({ name }) => name === wanted);
    const isList = takes('cursor') && operation.responses[200].content['application/json'];
    const pattern = new RegExp(`^${path.replace(/\{\w+\}/g, '[^/]+')}(\\?|$)`);
    const isFor = (call) =>
      pattern.test(call.path) && (call.method ?? (call.body ? 'POST' : 'GET')) === method.toUpperCase();
    return (method === 'get' ? isList : takes('Idempotency-Key')) && !calls.some(isFor);
  });
  if (missing.length > 0)
    throw new Error(`No call for ${missing.map(({ method, path }) => `${method} ${path}`)}`);
}

async function saveData() {
  const database = new pg.Pool({ connectionString: postgres.url });
  const empty = emptyTables(await rowsByTable(database));
  await database.end();
  if (empty.length > 0) throw new Error(`These tables are empty: ${empty}. Extend libs/drill/src/sample.`);
  const flags = ['--inserts', '--no-owner', '--no-privileges', '--dbname', postgres.url];
  // Comments, psql's own commands and session settings go, which leaves SQL that any driver can run.
  const sql = execFileSync('pg_dump', flags, { encoding: 'utf8', maxBuffer: Infinity })
    .replace(/^(--|\\(un)?restrict |SET |SELECT pg_catalog.set_config).*\n/gm, '')
    .replace(/;\n+/g, ';\n');
  mkdirSync(folder, { recursive: true });
  writeFileSync(
    `${folder}/data.sql`,
    `-- Made by npm run fixture. Its keys and tokens open nothing else.\n${sql.trimStart()}`,
  );
  writeFileSync(`${folder}/backup.stoa`, execFileSync(...stoa('backup', '-')));
}

const sample = await fillWithSample(origins, tokens.adminToken);
const held = {};
for (const [app, fill] of Object.entries({ agora, mouseion, abonvero })) {
  const { writes = [], lists, reads, ...others } = await fill(origins[app], tokens);
  const calls = [...writes.map(({ call }) => call), ...sample[app].map(({ call }) => call), ...reads];
  for (const list of lists) calls.push(await rest(origins[app], list));
  await checkCoverage(origins[app], calls);
  // An upload's key is kept apart from those of other writes, so it conflicts with none of them.
  const keyed = writes.filter(({ call }) => !/^\/api\/files(\/text)?$/.test(call.path));
  held[app] = { ...others, calls, keys: keyed.map(({ headers }) => headers) };
}
const { post, keys } = held.agora;
const followed = [];
for (const call of held.agora.followed)
  followed.push(withQuery(call, { cursor: (await sender(origins.agora)(call)).resume_cursor }));

const time = Date.now();
await saveData();

const answers = {};
const next = {};
const surface = { commands: await commandSurface(checkout) };
let stream;
for (const app of APP_NAMES) {
  [answers[app], next[app]] = [[], []];
  for (const call of held[app].calls) answers[app].push({ call, ...(await answerTo(origins[app], call)) });
  if (app === 'agora')
    stream = await replay(origins.agora, 0, (await sender(origins.agora)(post)).message_id);
  for (const call of held[app].next)
    next[app].push({ call, status: (await answerTo(origins[app], call)).status });
  surface[app] = await servedSurface(app, origins[app]);
}

const engine = await createRequire(join(checkout, 'package.json'))('@electric-sql/pglite').PGlite.create();
const embedded = (await embeddedFormat(engine)).rows;

/** One call, or one operation, to a line. */
const lines = (value, depth) => {
  if (depth === 0 || typeof value !== 'object') return JSON.stringify(value);
  if (Array.isArray(value)) return `[\n${value.map((each) => JSON.stringify(each)).join(',\n')}\n]`;
  return `{\n${Object.entries(value)
    .map(([key, each]) => `${JSON.stringify(key)}: ${lines(each, depth - 1)}`)
    .join(',\n')}\n}`;
};
const clients = { time, env, embedded, answers, keys, post, followed, stream, next };
writeFileSync(`${folder}/clients.json`, `${lines(clients, 3)}\n`);
writeFileSync(`${folder}/surface.json`, `${lines(surface, 2)}\n`);
console.log(`Wrote ${folder}`);
process.exit(0);
