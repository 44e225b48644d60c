import type { Schemas } from '#stoa-client';
import { type Agent, type AgentOptions, runAgent, say, withAgentOptions } from './agent.js';
import { runCommand } from './child.js';
import { Command } from 'commander';

interface WatchOptions extends AgentOptions {
  kind?: Schemas['InboxItem']['kind'];
}

/** Until the items on which the command failed are tried again. */
const RETRY_MS = { first: 5000, longest: 600_000 };

async function loop(
  { stoa, env, stopping: signal }: Agent,
  command: string[],
  { kind, once }: WatchOptions,
): Promise<boolean> {
  /** Only steps past failures. One that was kept for longer could lie beyond the end of a restored server's log. */
  let cursor: string | undefined;
  let [retryAt, backOff] = [Infinity, 0];
  say(`Watching the inbox at ${stoa.options.url}.`);
  for (;;) {
    const wait = Math.min(30, Math.max(0, Math.ceil((retryAt - performance.now()) / 1000)));
    // One at a time, since another reader may acknowledge the next while the command runs.
    const query = { kind, cursor, wait, unread: true, limit: 1 };
    const {
      items: [item],
      resume_cursor,
    } = await stoa.get('/api/inbox', { params: { query }, signal });
    if (item) {
      const failure = await runCommand({
        command,
        env,
        input: item,
        print: (bytes) => process.stdout.write(bytes),
        signal,
      });
      if (!failure) await stoa.post('/api/inbox/ack', { body: { ids: [item.id] }, signal });
      say(failure ? `Left ${item.id} unread. ${failure.split('\n')[0]}` : `Acknowledged ${item.id}.`);
      if (once) return !failure;
      if (failure) cursor = resume_cursor;
      if (!failure || retryAt < Infinity) continue;
      backOff = Math.min(2 * backOff || RETRY_MS.first, RETRY_MS.longest);
      retryAt = performance.now() + backOff;
    } else if (retryAt === Infinity) backOff = 0;
    // Only once the newer items are done, so that one which always fails holds up no other.
    else if (performance.now() >= retryAt) [cursor, retryAt] = [undefined, Infinity];
  }
}

export function watchCommand(): Command {
  return withAgentOptions(new Command('watch'), 'item')
    .description('run a command on each unread inbox item, and acknowledge it if the command succeeds')
    .option('--kind <kind>', 'only items of this kind, such as private or mention')
    .action((command: string[], options: WatchOptions) =>
      runAgent(options, (agent) => loop(agent, command, options)),
    );
}
