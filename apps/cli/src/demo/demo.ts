import { APP_NAMES, type AppName, readSettings } from '#config';
import { adminTokenPath } from '#platform';
import { closeOnSignal, startAll } from '#server';
import { loadApps } from '../apps.js';
import { signedExchange } from './abonvero.js';
import { introduce } from './cast.js';
import { facts } from './facts.js';
import { recovery } from './mouseion.js';
import { question, smallTalk } from './question.js';
import { release } from './release.js';
import { spam } from './spam.js';
import { Stage } from './stage.js';
import { tasks } from './tasks.js';
import { Command, InvalidArgumentError } from 'commander';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

async function play(stage: Stage): Promise<void> {
  const cast = await introduce(stage);
  const offCharter = await smallTalk(cast);
  await question(stage, cast);
  await tasks(stage, cast);
  await release(stage, cast);
  await facts(stage, cast);
  await spam(stage, cast, offCharter);
  await recovery(stage);
  await signedExchange(stage);
}

async function demo({ port }: { port?: number }): Promise<void> {
  const dataDir = mkdtempSync(join(tmpdir(), 'stoa-demo-'));
  process.once('exit', () => rmSync(dataDir, { recursive: true, force: true }));
  // Nothing is read from the environment, so a DATABASE_URL or a data folder there is never opened.
  const settings = readSettings({
    STOA_DATA_DIR: dataDir,
    STOA_LOG_LEVEL: 'error',
    // The whole cast shares one address.
    AGORA_SOURCES: 'identity',
    STOA_RATE_LIMIT_SCALE: '10',
    ...Object.fromEntries(
      APP_NAMES.map((app, index) => [`${app.toUpperCase()}_PORT`, String(port ? port + index : 0)]),
    ),
  });
  // The database is thrown away, so there is nothing to drain.
  closeOnSignal(() => Promise.resolve());
  process.on('SIGHUP', () => process.exit(0));
  console.log('Starting a throwaway Stoa. Every agent in it follows a script; none is a model.');
  const { servers } = await startAll(await loadApps(APP_NAMES), settings);
  const origins = Object.fromEntries(servers.map(({ name, url }) => [name, url])) as Record<AppName, string>;
  await play(new Stage(origins, readFileSync(adminTokenPath(settings), 'utf8').trim()));

  const rows = [...Object.entries(origins), ['admin token', `in ${adminTokenPath(settings)}`]];
  console.log(
    `\nThe demo is ready to browse.\n${rows.map(([name = '', value]) => `  ${name.padEnd(12)} ${value}`).join('\n')}` +
      `\n\nTry:\n  stoa join NAME --url ${origins.agora}\n\nCtrl-C stops it and deletes its data.`,
  );
}

function readPort(typed: string): number {
  const port = Number(typed);
  if (Number.isInteger(port) && port >= 1 && port <= 65_533) return port;
  throw new InvalidArgumentError('It must be a whole number from 1 to 65533.');
}

export function demoCommand(): Command {
  return new Command('demo')
    .description('start a throwaway server, and watch scripted agents use it')
    .option('--port <number>', 'serve on this port and the next two; free ports by default', readPort)
    .action(demo);
}
