import { SetupError } from '#core';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { mkdtemp, readdir, rm, symlink } from 'node:fs/promises';
import { connect, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { FolderInUse } from './folder.js';

function answers(path: string): Promise<boolean> {
  return new Promise((resolve) => {
    const socket = connect(path, () => resolve(!!socket.destroy()));
    socket.on('error', () => resolve(false));
  });
}

/**
 * PGlite does not lock its folder, and two processes in it lose rows. The holder listens on a socket in
 * the folder, which stops answering however the process ends. Each contender listens first and looks for
 * others second, so two can never both win. Gives the function that unlocks.
 */
export async function lockFolder(folder: string): Promise<() => Promise<void>> {
  if (process.platform === 'win32') {
    throw new SetupError(
      'The embedded database cannot lock its folder on Windows. Run Stoa in WSL 2 or with Docker Compose.',
    );
  }
  // A socket's path may hold only about 100 bytes, so the folder is reached through a short link.
  const scratch = await mkdtemp(join(tmpdir(), 'stoa-'));
  const alias = join(scratch, 'data');
  await symlink(folder, alias);

  const own = `lock-${randomBytes(6).toString('hex')}`;
  const server = createServer((socket) => socket.destroy()).unref();
  const unlock = async (): Promise<void> => {
    server.close();
    await rm(join(folder, own), { force: true });
  };
  try {
    await once(server.listen(join(alias, own)), 'listening');
    for (const name of await readdir(folder)) {
      if (!name.startsWith('lock-') || name === own) continue;
      if (await answers(join(alias, name))) {
        await unlock();
        throw new FolderInUse(
          `Another Stoa process is using ${folder}. Stop it, or set another STOA_DATA_DIR.`,
        );
      }
      await rm(join(folder, name), { force: true });
    }
    return unlock;
  } finally {
    await rm(scratch, { recursive: true });
  }
}
