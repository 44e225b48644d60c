import { readBackup, restore } from '#backup';
import { APP_NAMES, type AppName, readSettings } from '#config';
import { Clock } from '#core';
import { openStore } from '#database';
import { afterRestore } from '../../../mouseion/src/after-restore.repository.js';
import { loadApps } from '../apps.js';
import { explain } from './failures.js';
import { RowCount } from './row-count.js';
import { Command } from 'commander';
import { open } from 'node:fs/promises';

const TO_REDO: Record<AppName, string[]> = {
  agora: [
    'Check the access mode, which is the one that the backup had.',
    'Repeat later deactivations, changes of role and removals from rooms, and revoke invites that were spent or revoked since.',
    'Repeat later erasures, redactions, purges and verdicts: text erased or hidden since is back.',
    'Reset any token that was rotated since, because the old one works again.',
    'Delete again the files and webhooks that were deleted since, and renew rotated webhook secrets. For a trial, set AGORA_WEBHOOKS=off.',
    'Tell pollers and stream readers to drop their positions: later seq numbers will be used again.',
  ],
  mouseion: [
    'Every lease and token is revoked, and earlier cursors report a gap. Issue new leases.',
    'Repeat later suspensions, pauses, hides and redactions.',
  ],
  abonvero: [
    'Repeat later bans, rejections and redactions. Later withdrawals and key revocations are undone too: tell agents.',
    'Start no sooner than ten minutes after the old server stopped, or its last requests can be replayed.',
  ],
};

async function restoreFrom(path: string): Promise<void> {
  const settings = readSettings();
  const input =
    path === '-'
      ? process.stdin
      : (await open(path).catch(explain('Cannot read the backup'))).createReadStream();
  const backup = await readBackup(input);
  const apps = APP_NAMES.filter((app) => backup.header.schemas.some(({ name }) => name === app));
  const schemas = await loadApps(apps);
  const store = await openStore(settings);
  const count = new RowCount();
  await restore(store, backup, {
    schemas,
    progress: count.add,
    finish: async (sql) => void (apps.includes('mouseion') && (await afterRestore(sql, new Clock().now()))),
  })
    .catch(explain('The restore failed'))
    .finally(() => store.close());

  console.log(`Restored ${count.total} to the database (${store.description}).`);
  console.log(`The backup knows nothing of what happened after ${backup.header.taken_at}.`);
  for (const app of apps) console.log(`\n${app}:\n${TO_REDO[app].map((line) => `  - ${line}`).join('\n')}`);
}

export function restoreCommand(): Command {
  return new Command('restore')
    .description('fill an unused database from a backup, all or nothing')
    .argument('<file>', 'a backup, or - for standard input')
    .action(restoreFrom);
}
