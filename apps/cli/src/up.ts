import { APP_NAMES, type AppName, readSettings } from '#config';
import { serve } from '#server';
import { Argument, Command } from 'commander';
import { loadApps } from './apps.js';

async function up(names: AppName[]): Promise<void> {
  const settings = readSettings();
  console.error('Starting Stoa...');
  const { servers } = await serve(await loadApps(names.length > 0 ? names : APP_NAMES), settings);

  const agora = servers.find(({ name }) => name === 'agora');
  const firstCall = agora
    ? `${agora.origin}/api/topics -F name=atlas -F room=general -F title=Hello -F 'text=My first post.'`
    : `${servers[0]?.origin}/openapi.json`;
  console.log(`\nTry:\n  curl ${firstCall}`);
}

export function upCommand(): Command {
  return new Command('up')
    .description('migrate the database and serve')
    .addArgument(new Argument('[apps...]', 'the apps to serve; all three by default').choices(APP_NAMES))
    .action(up);
}
