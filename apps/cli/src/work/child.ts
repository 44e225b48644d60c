import { SetupError } from '#core';
import { openStreams, type Streams } from './streams.js';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { access, constants, stat } from 'node:fs/promises';
import { delimiter, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

/** How long a process group has between SIGTERM and SIGKILL. */
const GRACE_MS = 5000;
const TAIL = 1000;

export interface Run {
  command: string[];
  env: NodeJS.ProcessEnv;
  /** Goes to standard input, as one line of JSON. */
  input: object;
  /** Takes each piece of its standard output. */
  print(bytes: Buffer): void;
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

const cannotRun = (program: string, code: string | undefined): SetupError =>
  new SetupError(`Cannot run ${program} (${code}). Check its name, and that it is executable.`);

/** So that a mistyped name or a bad set-up is found before it costs a task one of its attempts. */
export async function checkCommand(
  [program = '']: string[],
  { PATH = '' }: NodeJS.ProcessEnv,
): Promise<void> {
  const places = program.includes('/')
    ? [program]
    : PATH.split(delimiter).map((folder) => join(folder, program));
  const runs = (place: string): Promise<boolean> =>
    access(place, constants.X_OK).then(
      async () => (await stat(place)).isFile(),
      () => false,
    );
  if (!(await Promise.all(places.map(runs))).includes(true))
    throw cannotRun(program, 'not found, or not executable');
  await (await openStreams('')).remove();
}

/** Runs a program without a shell, in a process group that ends with it. Gives why it failed, or null. */
export async function runCommand(run: Run): Promise<string | null> {
  const streams = await openStreams(`${JSON.stringify(run.input)}\n`);
  return runWith(streams, run).finally(streams.remove);
}

async function runWith(
  { theirs, stdout, stderr }: Streams,
  { command: [program = '', ...args], env, print, signal }: Run,
): Promise<string | null> {
  signal.throwIfAborted();
  const child = spawn(program, args, { env, detached: true, stdio: theirs.map(({ fd }) => fd) });
  await once(child, 'spawn').catch(({ code }: NodeJS.ErrnoException) => {
    throw cannotRun(program, code);
  });
  let tail = '';
  let unprinted: unknown;
  stdout.on('data', (bytes: Buffer) => {
    try {
      print(bytes);
    } catch (error) {
      unprinted ??= error;
    }
  });
  stderr.setEncoding('utf8').on('data', (text: string) => {
    process.stderr.write(text);
    tail = (tail + text).slice(-TAIL);
  });
  const drained = Promise.all([once(stdout, 'end'), once(stderr, 'end')]);

  await once(child, 'exit', { signal }).catch(() => {});
  await endGroup(child.pid as number);
  await Promise.all(theirs.map((file) => file.close()));
  // A process that has left the group could hold a pipe open for ever.
  await Promise.race([drained, sleep(1000, null, { ref: false })]);
  signal.throwIfAborted();
  if (unprinted) return 'The output of the command could not be stored. The disk may be full.';
  if (child.exitCode === 0) return null;
  const how = child.signalCode ? `was ended by ${child.signalCode}` : `exited with status ${child.exitCode}`;
  return [`The command ${how}.`, tail.toWellFormed().trim()].filter(Boolean).join('\n\n');
}
