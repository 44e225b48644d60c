import { type AppName, packagePath } from '#config';
import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { TEST_ENV } from './test-app.js';

export interface Finished {
  status: number | null;
  stdout: string;
  stderr: string;
}

export interface StoaProcess {
  urls: Record<AppName, string>;
  pid: number;
  /** What it has printed so far. */
  output: Omit<Finished, 'status'>;
  stop(signal?: NodeJS.Signals): Promise<Finished>;
}

function launch(
  command: string,
  args: string[],
  env: NodeJS.ProcessEnv,
  cwd?: string,
): { child: ChildProcess; output: StoaProcess['output']; finished: Promise<Finished> } {
  const child = spawn(command, args, {
    cwd,
    env: { PATH: process.env.PATH, ...env },
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  const output = { stdout: '', stderr: '' };
  child.stdout.setEncoding('utf8').on('data', (text: string) => (output.stdout += text));
  child.stderr.setEncoding('utf8').on('data', (text: string) => (output.stderr += text));
  return {
    child,
    output,
    finished: once(child, 'close').then(() => ({ status: child.exitCode, ...output })),
  };
}

/** Runs a program to its end, without blocking a server in this process. It sees PATH and `env` only. */
export function run(
  command: string,
  args: string[],
  env: NodeJS.ProcessEnv = {},
  cwd?: string,
): Promise<Finished> {
  return launch(command, args, env, cwd).finished;
}

/** Runs the built `stoa` command to its end. */
export function runStoa(args: string[], env: NodeJS.ProcessEnv = {}, cwd?: string): Promise<Finished> {
  return run(process.execPath, [packagePath('bin/stoa.js'), ...args], env, cwd);
}

/** Starts the built `stoa up` on free ports, and waits until it says that it is ready. */
export function stoaUp(env: NodeJS.ProcessEnv, args: string[] = []): Promise<StoaProcess> {
  return startStoa(['up', ...args], { ...TEST_ENV, ...env });
}

/** Starts a built command that serves, and waits until it says that it is ready. */
export async function startStoa(args: string[], env: NodeJS.ProcessEnv): Promise<StoaProcess> {
  const { child, output, finished } = launch(process.execPath, [packagePath('bin/stoa.js'), ...args], env);
  await new Promise((resolve, reject) => {
    child.stdout?.on('data', () => output.stdout.includes('Try:') && resolve(null));
    void finished.then(({ stderr }) => reject(new Error(`stoa ${args[0]} ended early:\n${stderr}`)));
  });
  const listed = [...output.stdout.matchAll(/^ {2}(\w+) +(https?:\S+)/gm)].map(([, name, url]) => [
    name,
    url,
  ]);
  return {
    urls: Object.fromEntries(listed) as StoaProcess['urls'],
    pid: child.pid as number,
    output,
    stop(signal = 'SIGTERM') {
      child.kill(signal);
      return finished;
    },
  };
}
