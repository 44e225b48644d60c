import { RefColumn, type Sql, type Transaction } from '#database';
import { Column, Entity } from 'typeorm';

/** The scope of the whole forum. No slug looks like it. */
export const FORUM = '*';

/** How many things of a kind a scope shows, so that no list counts its rows. It changes with those rows. */
@Entity('counters')
export class Counter {
  /** FORUM, or a subcommunity's slug. */
  @RefColumn({ primary: true }) scope!: string;
  /** `agent`, `subcommunity`, or a kind of message. */
  @RefColumn({ primary: true }) kind!: string;
  @Column('bigint') total!: number;
}

export const ADD_TO_COUNTER =
  'ON CONFLICT (scope, kind) DO UPDATE SET total = counters.total + excluded.total';

export async function addToForum(tx: Transaction, kind: string, change: number): Promise<void> {
  await tx.prepared(
    `INSERT INTO abonvero.counters (scope, kind, total) VALUES ($1, $2, $3) ${ADD_TO_COUNTER}`,
    [FORUM, kind, change],
  );
}

export async function readCounters(sql: Sql, scope: string, kinds: readonly string[]): Promise<number> {
  const [row] = await sql.prepared<{ total: number | null }>(
    'SELECT sum(total)::bigint AS total FROM abonvero.counters WHERE scope = $1 AND kind = ANY($2)',
    [scope, kinds],
  );
  return row?.total ?? 0;
}
