import type { Sql, Transaction } from '#database';

/** A setting that lasts for one transaction: the counter's value before it. */
const BASE = 'stoa.counter_base';

/** In a statement given to `Transaction.last`: the number that a reserved place has received. */
export const numberAt = (place: string): string => `(current_setting('${BASE}')::bigint + ${place})`;

export function moveCounter(
  tx: Transaction,
  schema: string,
  { by, inAll }: { by: number; inAll: number },
  { channel, payload }: { channel: string; payload: string },
): void {
  tx.send(
    `INSERT INTO ${schema}.event_order AS o (name, head) VALUES ('events', $1)
     ON CONFLICT (name) DO UPDATE SET head = o.head + $1
     RETURNING set_config('${BASE}', (head - $2)::text, true), CASE WHEN $4 <> '' THEN pg_notify($3, $4) END`,
    [by, inAll, channel, payload],
  );
}

export async function findBase(tx: Transaction): Promise<number> {
  return (await tx.prepared<{ base: number }>(`SELECT ${numberAt('0')} AS base`))[0]?.base as number;
}

export async function findHead(sql: Sql, schema: string): Promise<number> {
  return (await sql.prepared<{ head: number }>(`SELECT head FROM ${schema}.event_order`))[0]?.head ?? 0;
}
