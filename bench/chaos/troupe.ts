import type pg from 'pg';
import type { Clients } from './clients.js';
import type { Verdict } from './ledger.js';

export const WRITERS = 8;

export interface Stage {
  clients: Clients;
  adminToken: string;
  /** Aborts once every write has been acknowledged. Readers then catch up and stop. */
  written: AbortSignal;
}

/** One app's clients. */
export interface Troupe {
  /** Each call makes one write, and resolves when it is acknowledged. `serial` never repeats. */
  writers: ((serial: number) => Promise<void>)[];
  /** Reads throughout the run. */
  follow(): Promise<unknown>;
  verify(database: pg.Client): Promise<Verdict[]>;
}
