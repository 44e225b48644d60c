import { HOUR, SECOND } from '#core';
import { bytesOf, Filter, type Sql, withinBytes } from '#database';
import { type Audience, OPERATOR } from '../access/audience.js';
import { type Readable, readable, readableByEach } from '../access/readable.js';
import type { TaskQuery } from './task.requests.js';
import type { TaskRow } from './task.view.js';

// LIMIT 1 keeps the join a lookup by key, so the tasks' own indexes decide the plan.
export function selectTasks(source: Readable): string {
  const { openings, messages, topics } = source;
  const ofMessage = (value: string, id: string): string =>
    `(SELECT ${value} FROM ${messages} m WHERE message_id = k.${id} AND visible)`;
  return `
  SELECT k.*, t.title, t.text AS objective, t.posted_at AS created_at, t.classification,
    t.visible, t.locked, t.last_activity, t.awake_at, t.files AS input_files,
    ${ofMessage(`event || jsonb_build_object('files', files)`, 'delivery_message_id')} AS delivery,
    ${ofMessage(`event->>'reason'`, 'revision_message_id')} AS revision_reason,
    CASE WHEN k.progress IS NOT NULL THEN ${ofMessage('NOT redacted', 'claim_message_id')} END AS claim_shown,
    ARRAY(SELECT id FROM unnest(k.depends_on || k.awaited || k.subtasks || k.parent) id
          WHERE (SELECT true FROM ${topics} t WHERE topic_id = id)) AS known_tasks,
    ARRAY(SELECT who FROM unnest(k.reviewers || k.assignee) who
          WHERE who IS NOT NULL AND ${source.knows('who')}) AS known_names
  FROM agora.tasks k, LATERAL (SELECT * FROM ${openings} t WHERE topic_id = k.task_id LIMIT 1) t`;
}

export interface TaskWanted {
  audience: Audience;
  id: string;
}

/** In order. No audience may be an operator. */
export async function findEach(sql: Sql, wanted: TaskWanted[]): Promise<(TaskRow | undefined)[]> {
  const rows = await sql.prepared<TaskRow & { index: number }>(
    `SELECT p.index, found.* FROM json_to_recordset($1) AS p(index int, name text, reach text, id text),
     LATERAL (${selectTasks(readableByEach('p', { own: true }))} WHERE k.task_id = p.id LIMIT 1) found`,
    [JSON.stringify(wanted.map(({ audience: { name, reach }, id }, index) => ({ index, name, reach, id })))],
  );
  const found = wanted.map((): TaskRow | undefined => undefined);
  for (const row of rows) found[row.index] = row;
  return found;
}

export async function findAnyTask(sql: Sql, id: string): Promise<TaskRow | undefined> {
  return (
    await sql.prepared<TaskRow>(`${selectTasks(readable(OPERATOR, []))} WHERE k.task_id = $1`, [id])
  )[0];
}

export interface TaskPage {
  /** The position of the last one given: its `seq`, after its `priority` in that order. */
  after: number[] | null;
  limit: number;
  now: number;
  idleCutoff: number;
}

/** As `isReady` would have it once the claim is taken off. */
const READY_ONCE_LAPSED = `(k.awaited = '{}' AND k.subtasks <@ k.claim_subtasks AND NOT k.assignee_out
  AND (k.attempts >= k.max_attempts) IS NOT TRUE)`;

/** The figures of an identity's record, and the step of a claim that each counts. */
export const STEPS = {
  claimed: 'task_claimed',
  delivered: 'task_delivered',
  accepted: 'task_accepted',
  rejected: 'task_rejected',
  expired: 'task_claim_expired',
};

export type TaskFilter = Partial<TaskQuery> & {
  reviewer?: string;
  worker?: string;
  step?: keyof typeof STEPS;
};

/** Names must be spelt as they were claimed. A claim that has run out counts as lapsed, recorded or not. */
function matching(
  audience: Audience,
  query: TaskFilter,
  { after, now, idleCutoff }: TaskPage,
): { filter: Filter; source: Readable; cases: string[] } {
  const state = query.state === 'rejected' ? 'open' : query.state;
  const byPriority = query.sort === 'priority';
  const filter = new Filter(query.state === 'rejected' ? 'k.rejected' : 'TRUE')
    .and('k.capabilities @> ?', query.capability && [query.capability])
    .and('k.room = ?', query.room)
    .and('k.requester = ?', query.requester)
    .and('k.claimant = ?', query.claimant)
    .and('k.assignee = ?', query.assignee)
    .and('k.parent = ?', query.parent)

    .and(
      'k.task_id IN (SELECT task_id FROM agora.task_steps WHERE claimant = ? AND type = ?)',
      query.worker,
      STEPS[query.step ?? 'claimed'],
    );
  if (after) filter.and(byPriority ? '(k.priority, k.seq) > (?, ?)' : 'k.seq < ?', ...after);
  const source = readable(audience, filter.values);
  // A filter must not confirm a link that the view would leave out.
  filter.and(`EXISTS (SELECT FROM ${source.topics} t WHERE topic_id = ?)`, query.parent);
  if (query.assignee) filter.and(source.knows('k.assignee'));
  if (query.reviewer) {
    const who = `${filter.bind(query.reviewer)}::text`;
    filter.and(`k.reviewers <> '{}' AND ${who} = ANY(k.reviewers) AND ${source.knows(who)}`);
  }

  const time = `${filter.bind(now)}::bigint`;
  const lapsed = `(k.state = 'claimed' AND k.claim_expires_at <= ${time})`;
  const standing = [`NOT ${lapsed}`, ...(state ? [`k.state = ${filter.bind(state)}`] : [])];
  const ended = [lapsed];
  const not = (wanted: boolean): string => (wanted ? '' : 'NOT ');
  if (query.ready !== undefined) {
    const live = `NOT t.locked AND greatest(t.last_activity, t.awake_at) > ${filter.bind(idleCutoff)}`;
    standing.push(`${not(query.ready)}(k.ready AND ${live})`);
    ended.push(`${not(query.ready)}(${READY_ONCE_LAPSED} AND ${live})`);
  }
  if (query.stalled !== undefined) {
    const silent = `k.heard_at + least(k.claim_ttl * ${SECOND / 2}, ${HOUR}) <= ${time}`;
    standing.push(`${not(query.stalled)}(k.state = 'claimed' AND ${silent})`);
  }
  const mayHaveLapsed = (state ?? 'open') === 'open' && !query.claimant && !query.stalled;
  const cases = (mayHaveLapsed ? [standing, ended] : [standing]).map((conditions) =>
    [filter.where, ...conditions].join(' AND '),
  );
  return { filter, source, cases };
}

const TASK_BYTES = bytesOf(
  'terms',
  'objective',
  'delivery',
  'revision_reason',
  'input_files',
  'awaited',
  'waiters',
  'subtasks',
);

export function findTasks(
  sql: Sql,
  audience: Audience,
  query: TaskFilter,
  page: TaskPage,
  bytes: number,
): Promise<TaskRow[]> {
  const { filter, source, cases } = matching(audience, query, page);
  const order = `ORDER BY ${query.sort === 'priority' ? 'k.priority, k.seq' : 'k.seq DESC'} LIMIT ${filter.bind(page.limit)}`;
  const parts = cases.map((where) => `(${selectTasks(source)} WHERE ${where} ${order})`);
  const tasks = `SELECT * FROM (${parts.join(' UNION ALL ')}) k ${order}`;
  return sql.query(withinBytes(tasks, TASK_BYTES, filter.bind(bytes)), filter.values);
}

/** Up to the page's limit. */
export async function countTasks(
  sql: Sql,
  audience: Audience,
  query: TaskFilter,
  page: TaskPage,
): Promise<number> {
  const { filter, source, cases } = matching(audience, query, page);
  const parts = cases.map(
    (where) => `SELECT 1 FROM agora.tasks k JOIN ${source.topics} t ON t.topic_id = k.task_id WHERE ${where}`,
  );
  const text = `SELECT count(*) FROM (${parts.join(' UNION ALL ')} LIMIT ${filter.bind(page.limit)}) counted`;
  return (await sql.query<{ count: number }>(text, filter.values))[0]?.count ?? 0;
}
