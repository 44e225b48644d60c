import type { Sql } from '#database';
import { type FindOptionsWhere, In, LessThanOrEqual, MoreThan } from 'typeorm';
import { Session } from './session.entity.js';

/** Makes room for it among its holder's `most`, by ending the oldest. */
export async function addSession(sql: Sql, session: Session, most: number): Promise<void> {
  const { kind, name } = session;
  const sessions = sql.repository(Session);
  const old = await sessions.find({ where: { kind, name }, order: { expires_at: 'DESC' }, skip: most - 1 });
  if (old.length > 0) await sessions.delete(old.map(({ hash }) => hash));
  await sessions.insert(session);
}

export function findSessions(sql: Sql, hashes: string[], now: number): Promise<Session[]> {
  return sql.repository(Session).findBy({ hash: In(hashes), expires_at: MoreThan(now) });
}

export async function deleteSessions(sql: Sql, where: FindOptionsWhere<Session>): Promise<void> {
  await sql.repository(Session).delete(where);
}

export function purgeSessions(sql: Sql, now: number): Promise<void> {
  return deleteSessions(sql, { expires_at: LessThanOrEqual(now) });
}
