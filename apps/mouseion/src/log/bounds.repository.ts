import type { Sql } from '#database';

/** The part of the log that can be read: the events after `floor`, up to and including `head`. */
export interface LogBounds {
  epoch: number;
  floor: number;
  head: number;
}

/** The columns of LogBounds, for a query that has `mouseion.state` as `s`. Retention holds before any purge. */
export function logBounds(retainedSince: string): string {
  return `s.epoch, coalesce((SELECT head FROM mouseion.event_order), 0) AS head,
    greatest(s.purged_through,
      (SELECT seq FROM mouseion.events WHERE at < ${retainedSince} ORDER BY at DESC, seq DESC LIMIT 1)) AS floor`;
}

export async function findLogBounds(sql: Sql, retainedSince: number): Promise<LogBounds> {
  const [bounds] = await sql.query<LogBounds>(`SELECT ${logBounds('$1')} FROM mouseion.state s`, [
    retainedSince,
  ]);
  return bounds as LogBounds;
}
