// The second half of package.sh: starts what it built in the given folder, and uses it.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { unzipSync } from 'fflate';
import { APP_NAMES } from '#config';
import { freePort, startPostgres } from '#drill';

const scratch = process.argv[2];
const { PATH } = process.env;
const NOBODY = process.getuid() === 0 ? { uid: 65534, gid: 65534 } : {};

const portOf = (app) => `${app.toUpperCase()}_PORT`;
const originOf = (app, env) => `http://127.0.0.1:${env[portOf(app)]}`;

async function freePorts() {
  return Object.fromEntries(await Promise.all(APP_NAMES.map(async (app) => [portOf(app), await freePort()])));
}

async function get(url) {
  const response = await fetch(url);
  assert.equal(response.status, 200, url);
  return Buffer.from(await response.arrayBuffer());
}

/** Fetches every page, guide and download that the app lists, and what each page loads. */
async function browse(app, origin) {
  const { paths } = JSON.parse(await get(`${origin}/openapi.json`));
  const pages = Object.keys(paths).filter(
    (path) =>
      paths[path].get?.responses[200] &&
      !paths[path].get.parameters?.some(({ required }) => required) &&
      !/^\/(api|v1|admin|metrics|mcp|inbox)\b/.test(path),
  );
  assert.ok(pages.includes('/docs'));
  for (const page of pages) {
    const html = String(await get(origin + page));
    for (const [, asset] of html.matchAll(/<(?:script|link)[^>]* (?:src|href)="(\/[^"]+)"/g))
      await get(origin + asset);
  }
  if (app === 'mouseion') assert.ok(unzipSync(await get(`${origin}/agora-client.zip`))['agora_client.py']);
}

/** Runs a server, browses its apps, calls `use`, and expects SIGTERM to end it with 0. */
async function serving([command, ...args], options, apps, use) {
  const child = spawn(command, args, { ...options, stdio: ['ignore', 'ignore', 'inherit'] });
  const exited = once(child, 'exit');
  try {
    for (const app of apps) {
      const origin = originOf(app, options.env);
      for (let tries = 0; !(await get(`${origin}/readyz`).catch(() => null)); tries++) {
        assert.ok(child.exitCode === null && tries < 600, `${app} did not start`);
        await sleep(200);
      }
      await browse(app, origin);
    }
    use();
  } finally {
    child.kill();
  }
  assert.deepEqual(await exited, [0, null]);
}

function checkCompose(services) {
  const named = (test) => Object.keys(services).filter((name) => test(services[name]));
  assert.deepEqual(
    named(({ ports }) => ports),
    ['caddy'],
    'only the proxy is published',
  );
  assert.deepEqual(
    named(({ healthcheck, restart }) => !healthcheck || !restart),
    [],
  );
  assert.deepEqual(
    named(({ container_name }) => container_name),
    [],
    'a fixed name would prevent --scale',
  );
  assert.deepEqual(
    named(({ volumes = [] }) => volumes.some(({ type }) => type === 'bind')),
    [],
    'an upgrade would not apply a change to a mounted file',
  );
  const upgrade = readFileSync('docs/upgrading.md', 'utf8');
  for (const [name, { build }] of Object.entries(services)) {
    assert.ok(
      build ? build.pull : upgrade.includes(`docker compose pull ${name}`),
      `an upgrade leaves ${name} unpatched`,
    );
    if (build) assert.ok(existsSync(join(build.context, build.dockerfile)), `${name} has no Dockerfile`);
  }
  const caddyfile = readFileSync('config/Caddyfile', 'utf8');
  for (const app of APP_NAMES)
    assert.ok(caddyfile.includes(`import app ${app} ${services[app].environment[portOf(app)]} `));
}

async function checkImage(services) {
  const postgres = await startPostgres({ fsync: false });
  for (const app of APP_NAMES) {
    const { command, environment, healthcheck } = services[app];
    const env = {
      PATH,
      ...environment,
      ...(await freePorts()),
      STOA_HOST: '127.0.0.1',
      DATABASE_URL: postgres.url,
    };
    const options = { cwd: join(scratch, 'image'), env, ...NOBODY };
    const [, checker, ...args] = healthcheck.test;
    await serving(command, options, [app], () => execFileSync(checker, args, options));
    assert.throws(() => execFileSync(checker, args, options), 'the health check passes with no server');
  }
  await postgres.remove();
  console.log("ok  the image's commands and health checks");
}

async function checkInstalled(folder) {
  const env = { PATH, ...(await freePorts()), AGORA_MONITOR_TOKEN: 'package-check-0123456789abcdef' };
  const options = { cwd: join(scratch, folder), env };
  const stoa = join(options.cwd, 'node_modules/.bin/stoa');
  await serving([stoa, 'up'], options, APP_NAMES, () => execFileSync(stoa, ['probe'], options));
  console.log(`ok  stoa up, installed ${folder}`);
}

const { services } = JSON.parse(readFileSync(join(scratch, 'compose.json'), 'utf8'));
checkCompose(services);
const results = await Promise.allSettled([
  checkImage(services),
  ...['from-tarball', 'from-git'].map(checkInstalled),
]);
for (const { status, reason } of results) if (status === 'rejected') throw reason;
