import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { freePort } from '#drill';
import { onCleanup } from './cleanup.js';
import type { App } from './workload.js';

const START_TIMEOUT_MS = 120_000;
const originAt = (port: number): string => `http://127.0.0.1:${port}`;

async function isReady(origin: string): Promise<boolean> {
  const response = await fetch(`${origin}/readyz`, { signal: AbortSignal.timeout(2000) }).catch(() => null);
  await response?.body?.cancel();
  return response?.ok ?? false;
}

async function serve(
  name: string,
  args: string[],
  settings: NodeJS.ProcessEnv,
  origins: string[],
): Promise<() => Promise<void>> {
  // The caller's own Stoa settings would change what is measured, or send the text to a real judge.
  const inherited = Object.entries(process.env).filter(
    ([key]) => !/^(STOA|AGORA|MOUSEION|ABONVERO|DATABASE)_/.test(key),
  );
  const env = { ...Object.fromEntries(inherited), ...settings };
  const child = spawn(process.execPath, args, { env, stdio: ['ignore', 'ignore', 'inherit'] });
  const exited = once(child, 'exit');
  const kill = (): boolean => child.kill();
  process.once('exit', kill);
  async function stop(): Promise<void> {
    process.off('exit', kill);
    kill();
    await exited;
  }
  onCleanup(stop);
  const deadline = Date.now() + START_TIMEOUT_MS;
  for (const origin of origins) {
    while (!(await isReady(origin))) {
      if ((child.exitCode ?? child.signalCode) !== null)
        throw new Error(`${name} exited before it was ready.`);
      if (Date.now() > deadline) throw new Error(`${name} was not ready after ${START_TIMEOUT_MS / 1000} s.`);
      await setTimeout(100);
    }
  }
  return stop;
}

export async function startFloor(
  databaseUrl: string,
  program: 'server' | 'queue' = 'server',
): Promise<string> {
  const port = await freePort();
  const settings = { DATABASE_URL: databaseUrl, FLOOR_PORT: String(port) };
  await serve('The floor', [join(import.meta.dirname, `floor/${program}.js`)], settings, [originAt(port)]);
  return originAt(port);
}

export async function scratchFolder(): Promise<string> {
  const folder = await mkdtemp(join(tmpdir(), 'stoa-bench-'));
  onCleanup(() => rm(folder, { recursive: true, force: true }));
  return folder;
}

export interface RunningStoa {
  origins: Record<App, string>;
  adminToken: string;
  startedInMs: number;
  stop: () => Promise<void>;
}

/** Runs `stoa up` as an operator would. The limiter is raised, not bypassed. */
export async function startStoa(given: Record<string, string>): Promise<RunningStoa> {
  const [agora, mouseion, abonvero] = await Promise.all([freePort(), freePort(), freePort()]);
  const origins = { agora: originAt(agora), mouseion: originAt(mouseion), abonvero: originAt(abonvero) };
  const adminToken = randomBytes(24).toString('hex');
  const settings = {
    AGORA_PORT: String(agora),
    MOUSEION_PORT: String(mouseion),
    ABONVERO_PORT: String(abonvero),
    STOA_DATA_DIR: await scratchFolder(),
    STOA_ADMIN_TOKENS: `bench:${adminToken}`,
    STOA_TRUST_PROXY: '127.0.0.1',
    STOA_RATE_LIMIT_SCALE: '1000000',
    ...given,
  };
  const began = performance.now();
  const command = [join(import.meta.dirname, '../../bin/stoa.js'), 'up'];
  const stop = await serve('Stoa', command, settings, Object.values(origins));
  return { origins, adminToken, startedInMs: performance.now() - began, stop };
}
