import { bearer } from '#drill';
import { newToken } from '#platform';
import type pg from 'pg';
import type { Clients } from './clients.js';
import type { Verdict } from './ledger.js';

export interface Stage {
  clients: Clients;
  adminToken: string;
  /** How many clients write to each app. */
  crowd: number;
  /** Aborts once every write has been acknowledged. Readers then catch up and stop. */
  written: AbortSignal;
}

/** One app's clients. */
export interface Troupe {
  /** Each call makes one write, and resolves when it is acknowledged. `serial` never repeats. */
  writers: ((serial: number) => Promise<void>)[];
  /** Reads throughout the run. */
  follow(): Promise<unknown>;
  /** Breaks a promise behind the servers' backs, for the checks to find. */
  plant?(database: pg.Client): Promise<unknown>;
  verify(database: pg.Client): Promise<Verdict[]>;
}

/** Gives the headers of a new identity on Agora. */
export async function invited({ clients, adminToken }: Stage, name: string): Promise<Record<string, string>> {
  const [send, token] = [clients.of('agora'), newToken()];
  const { code } = await send({ path: '/admin/invites', headers: bearer(adminToken), body: {} });
  await send({ path: '/api/identities', body: { name, token, invite: code } });
  return { 'x-token': token };
}
