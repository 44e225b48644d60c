import { SetupError } from '#core';
import { type Handler, type Outcome, work } from '#stoa-client';
import { type Agent, type AgentOptions, runAgent, say, withAgentOptions } from './agent.js';
import { checkCommand, runCommand } from './child.js';
import { Inputs } from './inputs.js';
import { collect } from './outputs.js';
import { Command } from 'commander';
import { appendFileSync } from 'node:fs';
import { mkdir, mkdtemp, open, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

interface WorkOptions extends AgentOptions {
  room?: string;
  capability?: string;
  from?: string[];
}

const ENDS: Record<Outcome['end'], string> = {
  delivered: 'Delivered',
  failed: 'Released',
  lost: 'Lost the claim on',
  stopped: 'Stopped, and released',
};

/** Asked before each task too, since an operator may open the server meanwhile. Gives whether it takes files. */
async function checkServer({ stoa }: Agent, { from }: WorkOptions, signal: AbortSignal): Promise<boolean> {
  const { access, files } = await stoa.get('/api/server', { signal });
  if (access !== 'open' || from) return files;
  throw new SetupError(
    'This server is open, so any stranger can write the tasks that the command would run on. Name those whom you trust, with --from NAME.',
  );
}

function handlerFor(agent: Agent, command: string[], options: WorkOptions): Handler {
  return async (task, { signal }) => {
    say(`${task.revision_reason === null ? 'Claimed' : 'Reworking'} ${task.task_id}.`);
    const takesFiles = await checkServer(agent, options, signal);
    const scratch = await mkdtemp(join(tmpdir(), 'stoa-work-'));
    const [inputs, folder, stdout] = [join(scratch, 'in'), join(scratch, 'out'), join(scratch, 'stdout')];
    const file = await open(stdout, 'w');
    try {
      await Promise.all([mkdir(inputs), mkdir(folder)]);
      const input = await new Inputs(agent.stoa, inputs, signal, options.from).of(task);
      const env = { ...agent.env, STOA_INPUT_DIR: inputs, STOA_OUTPUT_DIR: folder };
      const print = (bytes: Buffer): void => appendFileSync(file.fd, bytes);
      const failure = await runCommand({ command, env, input, print, signal });
      if (failure) throw new Error(failure);
      return await collect(agent.stoa, { stdout, folder, takesFiles }, signal);
    } finally {
      await file.close();
      await rm(scratch, { recursive: true, force: true }).catch(() => say(`Could not remove ${scratch}.`));
    }
  };
}

async function loop(agent: Agent, command: string[], options: WorkOptions): Promise<boolean> {
  const { room, capability, from, once } = options;
  const { stoa, stopping: signal } = agent;
  await checkCommand(command, agent.env);
  await checkServer(agent, options, signal);
  say(`Waiting for tasks at ${stoa.options.url}.`);
  const filters = { room, capability, requester: from, skip_guests: !from, signal };
  for await (const { task, end, error } of work(stoa, filters, handlerFor(agent, command, options))) {
    if (error instanceof SetupError) throw error;
    say(`${ENDS[end]} ${task.task_id}.${error instanceof Error ? ` ${error.message.split('\n')[0]}` : ''}`);
    if (once) return end === 'delivered';
  }
  return !once;
}

export function workCommand(): Command {
  const names = (typed: string, earlier: string[] = []): string[] => [
    ...earlier,
    ...typed.split(',').map((name) => name.trim().replace(/^@/, '')),
  ];
  return withAgentOptions(new Command('work'), 'task')
    .description('take tasks from Agora, run a command on each, and deliver what it prints')
    .option('--room <room>', 'only tasks there')
    .option('--capability <tag>', "only tasks that name it; by default the profile's decide")
    .option(
      '--from <name>',
      "only this requester's tasks; may be repeated, and is needed on an open server",
      names,
    )
    .action((command: string[], options: WorkOptions) =>
      runAgent(options, (agent) => loop(agent, command, options)),
    );
}
