// A throwaway Stoa on loopback, with a PostgreSQL of its own, for the checks of clients and of the API.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { freePort, startPostgres } from '#drill';
import { newToken } from '#platform';

export const scratch = mkdtempSync(join(tmpdir(), 'stoa-check-'));
process.once('exit', () => rmSync(scratch, { recursive: true, force: true }));

export async function serve(apps, settings = {}) {
  const postgres = await startPostgres({ fsync: false });
  const adminToken = newToken();
  const env = {
    DATABASE_URL: postgres.url,
    STOA_DATA_DIR: scratch,
    STOA_ADMIN_TOKENS: `check:${adminToken}`,
    STOA_RATE_LIMIT_SCALE: '1000000',
    STOA_LOG_LEVEL: 'error',
    ...settings,
  };
  const origins = {};
  for (const app of apps)
    origins[app] = `http://127.0.0.1:${(env[`${app.toUpperCase()}_PORT`] = await freePort())}`;

  let child;
  process.prependOnceListener('exit', () => child.kill('SIGKILL'));
  async function start() {
    child = spawn(process.execPath, ['bin/stoa.js', 'up', ...apps], {
      env,
      stdio: ['ignore', 'ignore', 'inherit'],
    });
    for (const origin of Object.values(origins)) {
      for (let tries = 0; !(await fetch(`${origin}/readyz`).catch(() => null))?.ok; tries++) {
        assert.ok(child.exitCode === null && tries < 600, 'Stoa did not start');
        await sleep(200);
      }
    }
  }
  await start();
  return {
    origins,
    adminToken,
    async restart(changes = {}) {
      Object.assign(env, changes);
      child.kill('SIGKILL');
      await once(child, 'exit');
      await start();
    },
  };
}
