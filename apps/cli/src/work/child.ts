import { SetupError } from '#core';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';

/** How long a process group has between SIGTERM and SIGKILL. */
const GRACE_MS = 5000;
const TAIL = 1000;

export interface Run {
  command: string[];
  env: NodeJS.ProcessEnv;
  /** Goes to standard input, as one line of JSON. */
  input: object;
  /** A file descriptor, or this process's own. */
  stdout: number | 'inherit';
  signal: AbortSignal;
}

/** Gives whether the group still has a process. */
function signalGroup(pid: number, signal: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(-pid, signal);
  } catch {
    return false;
  }
}

async function endGroup(pid: number): Promise<void> {
  const deadline = performance.now() + GRACE_MS;
  for (
    let alive = signalGroup(pid, 'SIGTERM');
    alive && performance.now() < deadline;
    alive = signalGroup(pid, 0)
  )
    await sleep(50);
  signalGroup(pid, 'SIGKILL');
}

/** Runs a program without a shell, in a process group that ends with it. Gives why it failed, or null. */
export async function runCommand({
  command: [program = '', ...args],
  env,
  input,
  stdout,
  signal,
}: Run): Promise<string | null> {
  signal.throwIfAborted();
  const child = spawn(program, args, { env, detached: true, stdio: ['pipe', stdout, 'pipe'] });
  await once(child, 'spawn').catch(({ code }: NodeJS.ErrnoException) => {
    throw new SetupError(`Cannot run ${program} (${code}). Check its name, and that it is executable.`);
  });
  let tail = '';
  child.stderr?.setEncoding('utf8').on('data', (text: string) => {
    process.stderr.write(text);
    tail = (tail + text).slice(-TAIL);
  });
  // A command need not read its input.
  child.stdin?.on('error', () => {}).end(`${JSON.stringify(input)}\n`);

  const closed = once(child, 'close');
  await once(child, 'exit', { signal }).catch(() => {});
  await endGroup(child.pid as number);
  // A process that has left the group could hold the pipe open for ever.
  await Promise.race([closed, sleep(1000, null, { ref: false })]);
  child.stderr?.destroy();
  signal.throwIfAborted();
  if (child.exitCode === 0) return null;
  const how = child.signalCode ? `was ended by ${child.signalCode}` : `exited with status ${child.exitCode}`;
  return [`The command ${how}.`, tail.toWellFormed().trim()].filter(Boolean).join('\n\n');
}
