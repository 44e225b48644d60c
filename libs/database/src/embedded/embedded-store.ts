import { PGlite } from '@electric-sql/pglite';
import { vector } from '@electric-sql/pglite-pgvector';
import { AsyncLocalStorage } from 'node:async_hooks';
import { execFile } from 'node:child_process';
import { resolve } from 'node:path';
import { promisify } from 'node:util';
import { existsSync } from 'node:fs';
import { mkdir, rename, rm } from 'node:fs/promises';
import { createPool } from '../pool.js';
import type { Store } from '../store.js';
import { WriteCheck } from '../write-check.repository.js';
import { embeddedFolder } from './folder.js';
import { lockFolder } from './folder-lock.js';
import { PgliteSocket } from './pglite-socket.js';

const CREATE = `import { PGlite } from '@electric-sql/pglite'; await (await PGlite.create(process.argv[1])).close();`;

// All of the buffers are resident from the start, and the system's own cache stands behind them.
const START_PARAMS = [...PGlite.defaultStartParams, '-c', 'shared_buffers=16MB'];

/** Made aside and then renamed, so that a first start which is killed leaves nothing half made. */
async function initialise(folder: string): Promise<void> {
  const draft = `${folder}.new`;
  await rm(draft, { recursive: true, force: true });
  // In a process of its own, since making a database takes 500 MB that this one would be slow to give back.
  await promisify(execFile)(process.execPath, ['--input-type=module', '--eval', CREATE, resolve(draft)], {
    cwd: import.meta.dirname,
  });
  await rename(draft, folder);
}

export async function openEmbedded(dataDir: string): Promise<Store> {
  await mkdir(dataDir, { recursive: true, mode: 0o700 });
  const unlock = await lockFolder(dataDir);
  const folder = embeddedFolder(dataDir);
  if (!existsSync(folder)) await initialise(folder);
  const engine = await PGlite.create(folder, { extensions: { vector }, startParams: START_PARAMS });

  // PGlite is one session: a second connection would interleave with the first one's transaction.
  const pool = createPool({
    stream: () => new PgliteSocket(engine),
    user: 'postgres',
    database: 'postgres',
    ssl: false,
    max: 1,
    idleTimeoutMillis: 0,
  });
  const transaction = new AsyncLocalStorage<{ open: boolean }>();

  return {
    kind: 'embedded',
    description: `embedded, in ${folder}`,
    pool,
    patientPool: pool,
    writeCheck: new WriteCheck(pool),
    // No other process can write here, and this one wakes its own readers.
    listen: () => () => {},
    holding(work) {
      const state = { open: true };
      return transaction.run(state, work).finally(() => (state.open = false));
    },
    assertFree() {
      if (transaction.getStore()?.open) {
        throw new RangeError('A transaction asked for a second connection. Pass the transaction down.');
      }
    },
    async close() {
      await pool.end();
      await engine.close();
      await unlock();
    },
  };
}
