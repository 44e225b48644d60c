import type { Sql } from '#database';
import { OPERATOR } from '../access/audience.js';
import { mayUse, readable } from '../access/readable.js';
import { Task } from './task.entity.js';

async function ids(rows: Promise<Pick<Task, 'task_id'>[]>): Promise<string[]> {
  return (await rows).map(({ task_id }) => task_id);
}

export function findLapsed(sql: Sql, now: number, limit: number): Promise<string[]> {
  const text = `SELECT task_id FROM agora.tasks WHERE state = 'claimed' AND claim_expires_at <= $1
    ORDER BY claim_expires_at LIMIT $2`;
  return ids(sql.prepared(text, [now, limit]));
}

/** Ready tasks that may have gone read-only, and shelved ones that a longer idle time has brought back. */
export function findMisshelved(sql: Sql, idleCutoff: number, limit: number): Promise<string[]> {
  const text = `(SELECT task_id FROM agora.tasks WHERE ready AND active_at <= $1 ORDER BY active_at LIMIT $2)
    UNION ALL (SELECT task_id FROM agora.tasks WHERE shelved AND active_at > $1 ORDER BY active_at LIMIT $2)`;
  return ids(sql.query(text, [idleCutoff, limit]));
}

/** The unfinished tasks that an identity holds or is assigned, where it may no longer act. */
export function findForsaken(sql: Sql, name: string): Promise<string[]> {
  const text = `SELECT k.task_id FROM agora.tasks k JOIN ${readable(OPERATOR, []).topics} t ON t.topic_id = k.task_id,
      agora.identities i
    WHERE i.name = $1 AND (k.claimant = $1 OR k.assignee = $1) AND k.state IN ('open', 'claimed', 'delivered')
      AND NOT (i.active AND ${mayUse('i', 't')})`;
  return ids(sql.query(text, [name]));
}

export function findClaimed(sql: Sql, name: string): Promise<string[]> {
  return ids(sql.query(`SELECT task_id FROM agora.tasks WHERE claimant = $1 AND state = 'claimed'`, [name]));
}

export async function eraseContract(sql: Sql, task_id: string): Promise<void> {
  await sql
    .repository(Task)
    .update({ task_id }, { terms: { inputs: [], success_criteria: [] }, capabilities: [] });
}
