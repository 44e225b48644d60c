import { Filter, type Sql, type Transaction } from '#database';
import { numberAt } from '#platform';
import { lockNames } from '../writes/locks.repository.js';
import { type DisabledReason, PARTS, Webhook, type WebhookAttempt } from './webhook.entity.js';

/** Whatever changes hooks or their queues takes this first. It is never held during an attempt. */
export const lockHooks = (tx: Transaction): void => lockNames(tx, ['webhooks']);

/** With no owner, anyone's. */
export async function findHook(sql: Sql, id: string, owner?: string): Promise<Webhook | undefined> {
  const filter = new Filter().and('webhook_id = ?', id).and('owner = ?', owner);
  return (await sql.query<Webhook>(`SELECT * FROM agora.webhooks WHERE ${filter.where}`, filter.values))[0];
}

export function findHooks(
  sql: Sql,
  owner: string | undefined,
  after: string | undefined,
  limit: number,
): Promise<Webhook[]> {
  const filter = new Filter().and('owner = ?', owner).and('webhook_id > ?', after);
  return sql.query(
    `SELECT * FROM agora.webhooks WHERE ${filter.where} ORDER BY webhook_id LIMIT ${filter.bind(limit)}`,
    filter.values,
  );
}

export type NewHook = Pick<
  Webhook,
  'webhook_id' | 'owner' | 'url' | 'types' | 'room' | 'secret' | 'created_at'
>;

/** Its cursor is the log's end as this commits. The transaction must have reserved from the event counter. */
export function insertHook(tx: Transaction, hook: NewHook): void {
  const { webhook_id, owner, url, types, room, secret, created_at } = hook;
  tx.last(
    `INSERT INTO agora.webhooks (webhook_id, owner, url, types, room, secret, created_at, cursor)
     VALUES ($1, $2, $3, $4, $5, $6, $7, ${numberAt('0')})`,
    [webhook_id, owner, url, types, room, secret, created_at],
  );
}

export async function updateHook(
  tx: Transaction,
  webhook_id: string,
  changes: Partial<Webhook>,
): Promise<void> {
  await tx.repository(Webhook).update({ webhook_id }, changes);
}

export function deleteHook(tx: Transaction, id: string): void {
  tx.send('DELETE FROM agora.webhooks WHERE webhook_id = $1', [id]);
}

export function deleteHooksOfRoom(tx: Transaction, room: string): void {
  tx.send('DELETE FROM agora.webhooks WHERE room = $1', [room]);
}

export function disableIfDeactivated(tx: Transaction, owner: string): void {
  tx.send(
    `UPDATE agora.webhooks SET disabled = $2 WHERE owner = $1 AND disabled IS NULL
       AND NOT (SELECT active FROM agora.identities WHERE name = $1)`,
    [owner, 'owner_deactivated' satisfies DisabledReason],
  );
}

export function queuePing(tx: Transaction, id: string, place: number, now: number): void {
  tx.last(
    `WITH counted AS (UPDATE agora.webhooks SET pending = pending + 1 WHERE webhook_id = $1)
     INSERT INTO agora.webhook_queue (webhook_id, seq, part, created_at, due_at)
     VALUES ($1, ${numberAt('$2')}, ${PARTS.ping}, $3, $3)`,
    [id, place, now],
  );
}

export function makeAllDue(tx: Transaction, id: string, now: number): void {
  tx.send('UPDATE agora.webhook_queue SET due_at = $2 WHERE webhook_id = $1 AND due_at > $2', [id, now]);
}

/** Newest first. */
export function findAttempts(
  sql: Sql,
  id: string,
  before: number | undefined,
  limit: number,
): Promise<WebhookAttempt[]> {
  const filter = new Filter().and('webhook_id = ?', id).and('serial < ?', before);
  return sql.query(
    `SELECT * FROM agora.webhook_attempts WHERE ${filter.where} ORDER BY serial DESC LIMIT ${filter.bind(limit)}`,
    filter.values,
  );
}

export async function countByState(sql: Sql): Promise<Record<string, number>> {
  const [row] = await sql.query<Record<string, number>>(
    `SELECT count(*) FILTER (WHERE disabled IS NULL AND failing_since IS NULL) AS healthy,
       count(*) FILTER (WHERE disabled IS NULL AND failing_since IS NOT NULL) AS failing,
       count(*) FILTER (WHERE disabled IS NOT NULL) AS disabled
     FROM agora.webhooks`,
  );
  return row ?? {};
}
