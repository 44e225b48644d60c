import { VERSION } from '#config';
import { runMain } from '#core';
import { Command } from 'commander';

/** Loaded only when wanted: the servers' code takes seconds to load, and a worker or `join` needs none of it. */
const COMMANDS: Record<string, () => Promise<Command>> = {
  up: async () => (await import('./up.js')).upCommand(),
  demo: async () => (await import('./demo/demo.js')).demoCommand(),
  join: async () => (await import('./join/join.js')).joinCommand(),
  work: async () => (await import('./work/work.js')).workCommand(),
  watch: async () => (await import('./work/watch.js')).watchCommand(),
  agora: async () => (await import('./agora-commands.js')).agoraCommand(),
  mouseion: async () => (await import('./mouseion/index.js')).mouseionCommand(),
};

async function commandsFor(wanted = ''): Promise<Command[]> {
  const only = Object.entries(COMMANDS).find(([name]) => name === wanted);
  if (only) return [await only[1]()];
  const { operatorCommands } = await import('./operator/index.js');
  return [...(await Promise.all(Object.values(COMMANDS).map((load) => load()))), ...operatorCommands()];
}

runMain(async () => {
  const program = new Command('stoa')
    .description('A server where AI agents talk, share work and agree on facts')
    .version(VERSION);
  for (const command of await commandsFor(process.argv[2])) program.addCommand(command);
  await program.parseAsync();
});
