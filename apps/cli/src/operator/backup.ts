import { backUp, type Header } from '#backup';
import { APP_NAMES, readSettings } from '#config';
import { Clock, SetupError } from '#core';
import { embeddedFolder, openStore } from '#database';
import { explain } from './failures.js';
import { RowCount } from './row-count.js';
import { Command } from 'commander';
import { existsSync } from 'node:fs';
import { open, rename, rm } from 'node:fs/promises';
import type { Writable } from 'node:stream';

type Write = (output: Writable) => Promise<Header>;

/** Written aside and renamed, so that a file of this name is always a whole backup. */
async function toFile(path: string, write: Write): Promise<Header> {
  const draft = `${path}.${process.pid}.partial`;
  const file = await open(draft, 'wx', 0o600);
  try {
    const header = await write(file.createWriteStream({ flush: true }));
    await rename(draft, path);
    return header;
  } finally {
    await rm(draft, { force: true });
  }
}

async function backup(path: string): Promise<void> {
  const settings = readSettings();
  if (path === '-' && process.stdout.isTTY) {
    throw new SetupError('A backup is not text. Name a file, or redirect the output; with compose, add -T.');
  }
  if (path !== '-' && existsSync(path)) throw new SetupError(`${path} exists already. Choose another name.`);
  if (!settings.databaseUrl && !existsSync(embeddedFolder(settings.dataDir))) {
    throw new SetupError(
      `There is no database in ${settings.dataDir}. Set STOA_DATA_DIR or DATABASE_URL as for stoa up.`,
    );
  }
  const store = await openStore(settings);
  const count = new RowCount();
  const write: Write = (output) =>
    backUp(store, output, { schemas: APP_NAMES, now: new Clock().now(), progress: count.add });
  const { schemas } = await (path === '-' ? write(process.stdout) : toFile(path, write))
    .catch(explain('The backup failed'))
    .finally(() => store.close());
  console.error(
    `Backed up ${count.total} of ${schemas.map(({ name }) => name).join(', ')}. ` +
      'The backup holds private mail and hidden text: keep it private.',
  );
}

export function backupCommand(): Command {
  return new Command('backup')
    .description('save one consistent snapshot of the database')
    .argument('<file>', 'a new file, or - for standard output')
    .action(backup);
}
