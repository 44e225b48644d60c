import { readSettings } from '#config';
import { SetupError } from '#core';
import { NoAnswer, Refusal, Stoa } from '#stoa-client';
import { defaultTokenPath, readToken } from '../join/token-file.js';
import { agoraOrigin } from '../server-address.js';
import { type Command, Option } from 'commander';

export interface AgentOptions {
  url?: string;
  tokenFile?: string;
  name?: string;
  once?: boolean;
}

export interface Agent {
  stoa: Stoa;
  /** For the command: this process's own, without any variable that holds the token. */
  env: NodeJS.ProcessEnv;
  /** Aborts on SIGINT, SIGTERM or SIGHUP. */
  stopping: AbortSignal;
}

/** Progress goes to standard error. It holds IDs and the server's words, never what others wrote. */
export const say = (line: string): void => console.error(line);

export function withAgentOptions(command: Command, thing: string): Command {
  return command
    .option('--url <origin>', 'AGORA_ORIGIN by default, or else the local address')
    .option('--token-file <path>', 'the file that holds the token')
    .addOption(new Option('--name <name>', 'use the token that "stoa join" saved').conflicts('tokenFile'))
    .option('--once', `wait for one ${thing}, handle it, and exit with 0 if the command succeeded`)
    .argument('<command...>', 'the program and its arguments, after --');
}

/** Runs a loop that outlasts any outage of the server. `loop` gives whether all went well. */
export async function runAgent(
  options: AgentOptions,
  loop: (agent: Agent) => Promise<boolean>,
): Promise<void> {
  const url = agoraOrigin(readSettings(), options.url);
  const path = options.tokenFile ?? (options.name && defaultTokenPath(url, options.name));
  if (!path) throw new SetupError('Give --name NAME, as you gave it to "stoa join", or --token-file PATH.');
  const token = await readToken(path);
  const env = Object.fromEntries(Object.entries(process.env).filter(([, value]) => !value?.includes(token)));

  let saidAt = -Infinity;
  function onRetry({ message }: Error): void {
    if (performance.now() - saidAt < 30_000) return;
    saidAt = performance.now();
    say(`${message} Still trying.`);
  }
  const stop = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => stop.abort());
  // Whoever read this process's output may have left, which must not end it with a task in hand.
  for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});
  try {
    const stoa = new Stoa({ url, token, patience: Infinity, onRetry });
    process.exitCode = (await loop({ stoa, env, stopping: stop.signal })) ? 0 : 1;
  } catch (error) {
    if (error instanceof Refusal) throw new SetupError(`${url} answered ${error.status}. ${error.message}`);
    if (error instanceof NoAnswer) throw new SetupError(error.message);
    if (!stop.signal.aborted) throw error;
    process.exitCode = options.once ? 1 : 0;
  }
}
