import { Filter, type Sql } from '#database';
import type { Viewer } from '../identities/caller.js';
import { VISIBLE, visibleTo } from '../messages/visible.js';
import { Task } from './task.entity.js';
import type { TaskQuery } from './task.requests.js';
import type { TaskRow } from './task.view.js';

// LIMIT 1 keeps the joins as lookups by key, so the tasks' own indexes decide the plan.
const SELECT_TASKS = `
  SELECT k.*, t.title, m.text AS objective, m.created_at, m.classification,
    (SELECT event FROM agora.messages WHERE message_id = k.delivery_message_id AND visible) AS delivery
  FROM agora.tasks k,
    LATERAL (SELECT * FROM agora.topics WHERE topic_id = k.task_id LIMIT 1) t,
    LATERAL (SELECT * FROM agora.messages WHERE seq = k.seq LIMIT 1) m`;

export async function findTask(sql: Sql, id: string, viewer: Viewer): Promise<TaskRow | undefined> {
  return (
    await sql.prepared<TaskRow>(`${SELECT_TASKS} WHERE k.task_id = $1 AND ${visibleTo('$2')}`, [id, viewer])
  )[0];
}

/** Newest first. Names must be spelt as they were claimed. */
export function findTasks(
  sql: Sql,
  query: Partial<TaskQuery>,
  before: number | undefined,
  limit: number,
): Promise<TaskRow[]> {
  const rejected = query.state === 'rejected';
  const filter = new Filter(VISIBLE, rejected ? `k.rejected AND k.state = 'open'` : 'TRUE')
    .and('k.state = ?', rejected ? undefined : query.state)
    .and('k.capabilities @> ?', query.capability && [query.capability])
    .and('k.room = ?', query.room)
    .and('k.requester = ?', query.requester)
    .and('k.claimant = ?', query.claimant)
    .and('k.seq < ?', before);
  return sql.query(
    `${SELECT_TASKS} WHERE ${filter.where} ORDER BY k.seq DESC LIMIT ${filter.bind(limit)}`,
    filter.values,
  );
}

export function findLapsed(sql: Sql, now: number, limit: number): Promise<Task[]> {
  return sql.prepared(
    `SELECT * FROM agora.tasks WHERE state = 'claimed' AND claim_expires_at <= $1 ORDER BY claim_expires_at LIMIT $2`,
    [now, limit],
  );
}

export async function eraseContract(sql: Sql, task_id: string): Promise<void> {
  await sql
    .repository(Task)
    .update({ task_id }, { terms: { inputs: [], success_criteria: [] }, capabilities: [] });
}
