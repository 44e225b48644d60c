import { execFile, execFileSync, spawnSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { existsSync, rmSync } from 'node:fs';
import { appendFile, chown, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { findPostgres } from './find-postgres.js';
import { freePort } from './free-port.js';

export interface LocalPostgres {
  /** A superuser's URL. It stays the same across restarts. */
  url: string;
  /** `immediate` is a crash: the next start recovers from the write-ahead log. */
  stop(mode?: 'fast' | 'immediate'): Promise<void>;
  start(): Promise<void>;
  /** Stops all its processes in their tracks for a while. Needs Linux. */
  pause(milliseconds: number): Promise<void>;
  /** Stops the server and deletes its data. Also happens when the process exits. */
  remove(): Promise<void>;
}

// PostgreSQL refuses to run as root.
function serverAccount(): { uid: number; gid: number } | undefined {
  if (process.getuid?.() !== 0) return undefined;
  const id = (flag: string): number => Number(execFileSync('id', [flag, 'postgres'], { encoding: 'utf8' }));
  return { uid: id('-u'), gid: id('-g') };
}

/** Starts a throwaway UTF-8 cluster in a temporary folder, on a free loopback port. */
export async function startPostgres({ fsync }: { fsync: boolean }): Promise<LocalPostgres> {
  const bin = findPostgres();
  if (!bin)
    throw new Error('PostgreSQL is not installed: initdb is not on the PATH or in /usr/lib/postgresql.');
  const account = serverAccount();
  const folder = await mkdtemp(join(tmpdir(), 'stoa-postgres-'));
  const data = join(folder, 'data');
  const log = join(folder, 'log');
  const options = { ...account, cwd: folder };
  const run = (program: string, ...args: string[]): Promise<unknown> =>
    promisify(execFile)(join(bin, program), ['-D', data, ...args], options);
  const isRunning = (): boolean => existsSync(join(data, 'postmaster.pid'));

  async function start(): Promise<void> {
    if (isRunning()) return;
    try {
      await run('pg_ctl', '--wait', '--log', log, 'start');
    } catch (cause) {
      throw new Error(`PostgreSQL did not start:\n${(await readFile(log, 'utf8')).slice(-2000)}`, { cause });
    }
  }
  async function stop(mode: 'fast' | 'immediate' = 'fast'): Promise<void> {
    if (isRunning()) await run('pg_ctl', '--wait', '--mode', mode, 'stop');
  }
  let paused: number[] = [];
  function signal(pids: number[], name: NodeJS.Signals): void {
    for (const pid of pids) if (existsSync(`/proc/${pid}`)) process.kill(pid, name);
  }
  async function pause(milliseconds: number): Promise<void> {
    const pid = parseInt(await readFile(join(data, 'postmaster.pid'), 'utf8'));
    // First, so that it neither starts nor reaps a child meanwhile.
    signal((paused = [pid]), 'SIGSTOP');
    const { stdout } = await promisify(execFile)('ps', ['-o', 'pid=', '--ppid', String(pid)]);
    signal((paused = [...stdout.trim().split(/\s+/).map(Number), pid]), 'SIGSTOP');
    await sleep(milliseconds);
    signal(paused.splice(0), 'SIGCONT');
  }
  async function remove(): Promise<void> {
    signal(paused.splice(0), 'SIGCONT');
    await stop('immediate');
    await rm(folder, { recursive: true, force: true });
    process.off('exit', removeOnExit);
  }
  // pg_ctl detaches the server, which would otherwise outlive a caller that throws.
  const removeOnExit = (): void => {
    signal(paused, 'SIGCONT');
    spawnSync(join(bin, 'pg_ctl'), ['-D', data, '--mode', 'immediate', 'stop'], options);
    rmSync(folder, { recursive: true, force: true });
  };
  process.on('exit', removeOnExit);

  try {
    // Any local user can reach the port, and a superuser can run programs, so it needs a password.
    const password = randomBytes(16).toString('hex');
    const passwordFile = join(folder, 'password');
    await writeFile(passwordFile, password);
    if (account) for (const path of [folder, passwordFile]) await chown(path, account.uid, account.gid);
    const access = ['--username=postgres', '--auth=password', `--pwfile=${passwordFile}`];
    await run('initdb', '--encoding=UTF8', '--locale=C', '--no-sync', ...access);
    const port = await freePort();
    const settings = [
      `port = ${port}`,
      "listen_addresses = '127.0.0.1'",
      "unix_socket_directories = ''",
      'max_connections = 200',
      `fsync = ${fsync ? 'on' : 'off'}`,
    ];
    await appendFile(join(data, 'postgresql.conf'), `${settings.join('\n')}\n`);
    await start();
    return { url: `postgres://postgres:${password}@127.0.0.1:${port}/postgres`, start, stop, pause, remove };
  } catch (error) {
    await remove();
    throw error;
  }
}
