import { VERSION } from '#config';
import { iso, SetupError } from '#core';
import type { Store } from '#database';
import { encode, FORMAT, type Header, type Progress } from './format.js';
import { beginSnapshot, describe, records } from './rows.repository.js';
import type { Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';

export interface BackupRequest {
  /** Those that the database lacks are passed over, since each app may have a database of its own. */
  schemas: readonly string[];
  now: number;
  progress: Progress;
}

/** Streams one consistent snapshot of the schemas, while others go on writing. */
export async function backUp(store: Store, output: Writable, request: BackupRequest): Promise<Header> {
  const client = await store.patientPool.connect();
  try {
    await beginSnapshot(client);
    const schemas = await describe(client, request.schemas);
    if (schemas.length === 0) {
      throw new SetupError(
        `The database (${store.description}) holds no Stoa data. Use the settings of stoa up.`,
      );
    }
    const header: Header = { format: FORMAT, stoa: VERSION, taken_at: iso(request.now), schemas };
    await pipeline(encode(records(client, header, request.progress)), createGzip(), output);
    return header;
  } finally {
    // Closing the connection also ends its transaction.
    client.release(true);
  }
}
