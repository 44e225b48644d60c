import type { Settings } from '#config';
import type pg from 'pg';
import type { WriteCheck } from './write-check.repository.js';

/** The process's connections to one database, shared by every app in it. */
export interface Store {
  readonly kind: 'embedded' | 'postgres';
  /** Where the data lives, without credentials. */
  readonly description: string;
  /** For requests: gives up within seconds. */
  readonly pool: pg.Pool;
  /** For migrations and backups: no time limit. */
  readonly patientPool: pg.Pool;
  readonly writeCheck: WriteCheck;
  /** Calls back with each notification's payload, and with null when some may have been missed. Gives a way to stop. */
  listen(channel: string, callback: (payload: string | null) => void): () => void;
  /** Runs the body of a transaction. */
  holding<T>(work: () => Promise<T>): Promise<T>;
  /** Throws if asking for a connection here would wait for ever. */
  assertFree(): void;
  close(): Promise<void>;
}

/** Each kind is loaded on demand, which keeps the embedded database out of a PostgreSQL deployment's memory. */
export async function openStore(settings: Settings): Promise<Store> {
  if (settings.databaseUrl) {
    const { openPostgres } = await import('./postgres-store.js');
    return openPostgres(settings.databaseUrl, settings.poolSize);
  }
  const { openEmbedded } = await import('./embedded/embedded-store.js');
  return openEmbedded(settings.dataDir);
}
