import type { Sql, Transaction } from '#database';
import { Appeal } from '../moderation.entity.js';

export function findAppeal(
  sql: Sql,
  by: Partial<Pick<Appeal, 'appeal_id' | 'message_id' | 'name'>>,
): Promise<Appeal | null> {
  return sql.repository(Appeal).findOneBy(by);
}

export async function insertAppeal(tx: Transaction, appeal: Omit<Appeal, 'status'>): Promise<void> {
  await tx.repository(Appeal).insert(appeal);
}

export async function updateAppeal(
  tx: Transaction,
  message_id: string,
  changes: Partial<Appeal>,
): Promise<void> {
  await tx.repository(Appeal).update({ message_id }, changes);
}
