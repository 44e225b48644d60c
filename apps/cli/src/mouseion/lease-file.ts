import { SetupError } from '#core';
import type { IssuedLease } from '../../../mouseion/src/leases/lease.view.js';
import { print } from '../admin-commands.js';
import { type FileHandle, mkdir, open, rm, stat } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';

async function reserve(path: string): Promise<FileHandle> {
  try {
    await mkdir(dirname(path), { recursive: true, mode: 0o700 });
    return await open(path, 'wx', 0o600);
  } catch (error) {
    const { code, syscall } = error as NodeJS.ErrnoException;
    const cause =
      code === 'EEXIST' && syscall === 'open'
        ? 'exists, and is never overwritten'
        : `cannot be created (${code})`;
    throw new SetupError(`${path} ${cause}. No lease was issued: give another --out.`);
  }
}

/** The secret is shown once, so the file is made before the lease is asked for. It is never printed. */
export async function saveLease(out: string, issue: () => Promise<IssuedLease>): Promise<void> {
  const path = resolve(out);
  const file = await reserve(path);
  let issued: IssuedLease | undefined;
  try {
    issued = await issue();
    await file.writeFile(`${JSON.stringify(issued.lease, null, 2)}\n`);
    await file.sync();
  } catch (error) {
    await rm(path);
    if (!issued) throw error;
    const { code } = error as NodeJS.ErrnoException;
    throw new SetupError(
      `Lease ${issued.lease.lease_id} was issued, but ${path} could not be written (${code}). Rotate that lease.`,
    );
  } finally {
    await file.close();
  }

  const { origin, fellow_id, lease_id } = issued.lease;
  print({
    lease_id,
    fellow_id,
    origin,
    room_ids: issued.room_ids,
    expires_at: issued.expires_at,
    file: path,
  });
  if (!origin.startsWith('https:')) {
    console.error(
      'The client kit refuses this origin, which is not HTTPS. Use "stoa up --tls", or set MOUSEION_ORIGIN.',
    );
  }
  if ((await stat(dirname(path))).mode & 0o077) {
    console.error('The client kit reads this file only from a folder of mode 0700. Move it to one.');
  }
}
