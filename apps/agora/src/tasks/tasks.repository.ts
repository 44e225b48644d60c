import { Filter, type Sql, type Transaction } from '#database';
import { numberAt } from '#platform';
import type { Audience } from '../access/audience.js';
import { type Readable, readable } from '../access/readable.js';
import type { OpenedTopic } from '../topics/topic-opener.js';
import { Task, type TaskStep, type Terms } from './task.entity.js';
import type { TaskQuery } from './task.requests.js';
import type { TaskRow } from './task.view.js';

// LIMIT 1 keeps the join a lookup by key, so the tasks' own indexes decide the plan.
const selectTasks = ({ openings, messages }: Readable): string => `
  SELECT k.*, t.title, t.text AS objective, t.posted_at AS created_at, t.classification, t.files AS input_files,
    (SELECT event || jsonb_build_object('files', files) FROM ${messages} m WHERE message_id = k.delivery_message_id AND visible) AS delivery
  FROM agora.tasks k, LATERAL (SELECT * FROM ${openings} t WHERE topic_id = k.task_id LIMIT 1) t`;

export async function findTask(sql: Sql, audience: Audience, id: string): Promise<TaskRow | undefined> {
  const values = [id];
  return (
    await sql.prepared<TaskRow>(
      `${selectTasks(readable(audience, values, { own: true }))} WHERE k.task_id = $1`,
      values,
    )
  )[0];
}

/** Newest first. Names must be spelt as they were claimed. A claim that has run out counts as lapsed, recorded or not. */
export function findTasks(
  sql: Sql,
  audience: Audience,
  query: Partial<TaskQuery>,
  page: { before?: number; limit: number; now: number },
): Promise<TaskRow[]> {
  const state = query.state === 'rejected' ? 'open' : query.state;
  const filter = new Filter(query.state === 'rejected' ? 'k.rejected' : 'TRUE')
    .and('k.capabilities @> ?', query.capability && [query.capability])
    .and('k.room = ?', query.room)
    .and('k.requester = ?', query.requester)
    .and('k.claimant = ?', query.claimant)
    .and('k.seq < ?', page.before);
  const lapsed = `(k.state = 'claimed' AND k.claim_expires_at <= ${filter.bind(page.now)})`;
  const conditions = [`NOT ${lapsed}${state ? ` AND k.state = ${filter.bind(state)}` : ''}`];
  if ((state ?? 'open') === 'open' && !query.claimant) conditions.push(lapsed);
  const select = selectTasks(readable(audience, filter.values));
  const limit = filter.bind(page.limit);
  const parts = conditions.map(
    (condition) => `(${select} WHERE ${filter.where} AND ${condition} ORDER BY k.seq DESC LIMIT ${limit})`,
  );
  return sql.query(
    `SELECT * FROM (${parts.join(' UNION ALL ')}) k ORDER BY seq DESC LIMIT ${limit}`,
    filter.values,
  );
}

/** For a writer that holds, or has just asked for, the lock of its topic. `barred`: whether `name` was ever rejected. */
export async function findLockedTask(
  tx: Transaction,
  id: string,
  name: string,
): Promise<(Task & { barred: boolean }) | undefined> {
  const [task] = await tx.prepared<Task & { barred: boolean }>(
    `SELECT *, EXISTS (SELECT FROM agora.task_steps WHERE claimant = $2 AND task_id = $1 AND type = 'task_rejected') AS barred
     FROM agora.tasks WHERE task_id = $1`,
    [id, name],
  );
  return task;
}

export async function findLapsed(sql: Sql, now: number, limit: number): Promise<string[]> {
  const rows = await sql.prepared<Pick<Task, 'task_id'>>(
    `SELECT task_id FROM agora.tasks WHERE state = 'claimed' AND claim_expires_at <= $1 ORDER BY claim_expires_at LIMIT $2`,
    [now, limit],
  );
  return rows.map(({ task_id }) => task_id);
}

export function insertTask(tx: Transaction, topic: OpenedTopic, terms: Terms, capabilities: string[]): void {
  tx.last(
    `INSERT INTO agora.tasks (task_id, seq, room, requester, state, terms, capabilities)
     VALUES ($1, ${numberAt('$2')}, $3, $4, 'open', $5, $6)`,
    [topic.topic_id, topic.place, topic.room, topic.name, JSON.stringify(terms), capabilities],
  );
}

export function updateProgress(tx: Transaction, task: Task): void {
  tx.send(
    'UPDATE agora.tasks SET state = $2, claimant = $3, claim_expires_at = $4, rejected = $5, delivery_message_id = $6 WHERE task_id = $1',
    [task.task_id, task.state, task.claimant, task.claim_expires_at, task.rejected, task.delivery_message_id],
  );
}

export function insertStep(
  tx: Transaction,
  place: number,
  { task_id, claimant, type }: Omit<TaskStep, 'seq'>,
): void {
  tx.last(
    `INSERT INTO agora.task_steps (seq, task_id, claimant, type) VALUES (${numberAt('$1')}, $2, $3, $4)`,
    [place, task_id, claimant, type],
  );
}

export async function eraseContract(sql: Sql, task_id: string): Promise<void> {
  await sql
    .repository(Task)
    .update({ task_id }, { terms: { inputs: [], success_criteria: [] }, capabilities: [] });
}
