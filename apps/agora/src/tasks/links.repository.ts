import type { Sql, Transaction } from '#database';
import { type Audience, OPERATOR } from '../access/audience.js';
import { mayUse, readable } from '../access/readable.js';
import type { Scene } from '../events/events.repository.js';
import { lockNames } from '../writes/locks.repository.js';
import type { Task } from './task.entity.js';

/** Changes of links take turns, so that two cannot close a cycle between them. Finishing a task need not. */
export function lockGraph(tx: Transaction): void {
  lockNames(tx, ['task graph']);
}

export interface User {
  name: string;
  /** Whether it is active, and may use the room. */
  usable: boolean;
}

/** Those of these names, in any case, that the audience may know of. */
export function findUsers(
  sql: Sql,
  names: string[],
  place: Pick<Scene, 'room' | 'private'>,
  audience = OPERATOR,
): Promise<User[]> {
  const values = [names.map((name) => name.toLowerCase()), place.room, place.private];
  return sql.prepared(
    `SELECT i.name, i.active AND ${mayUse('i', 'place')} AS usable
     FROM agora.identities i, (SELECT $2::text AS room, $3::boolean AS private) place
     WHERE name_key = ANY($1) AND ${readable(audience, values).knows('i.name')}`,
    values,
  );
}

/** Those of these tasks that the audience may read. */
export function findLinkable(sql: Sql, audience: Audience, ids: string[]): Promise<Scene[]> {
  const values = [ids];
  return sql.query(
    `SELECT topic_id, room, private FROM ${readable(audience, values).topics} t WHERE topic_id = ANY($1) AND kind = 'task'`,
    values,
  );
}

export type Waiting = Pick<Task, 'task_id' | 'awaited' | 'subtasks'>;

/** Walks from these tasks, which it gives too, and stops at `most`. `step` gives the IDs that follow that of `w`. */
function walk(sql: Sql, ids: string[], step: string, most: number): Promise<Waiting[]> {
  return sql.query(
    `WITH RECURSIVE w (id) AS (SELECT unnest($1::text[]) COLLATE "C" UNION SELECT next.id COLLATE "C" FROM w, LATERAL (${step}) next (id))
     SELECT k.* FROM (SELECT id FROM w LIMIT $2) w,
       LATERAL (SELECT task_id, awaited, subtasks FROM agora.tasks WHERE task_id = w.id LIMIT 1) k`,
    [ids, most],
  );
}

export const findAbove = (sql: Sql, ids: string[], most: number): Promise<Waiting[]> =>
  walk(sql, ids, 'SELECT parent FROM agora.tasks WHERE task_id = w.id AND parent IS NOT NULL LIMIT 1', most);

export const findBelow = (sql: Sql, ids: string[], most: number): Promise<Waiting[]> =>
  walk(sql, ids, 'SELECT task_id FROM agora.tasks WHERE parent = w.id LIMIT $2', most);

export const findAwaited = (sql: Sql, ids: string[], most: number): Promise<Waiting[]> =>
  walk(sql, ids, 'SELECT unnest(awaited || subtasks) FROM agora.tasks WHERE task_id = w.id', most);

/** Those of these tasks that are neither cancelled nor erased. Neither can be undone, so this needs no lock. */
export async function findStanding(sql: Sql, ids: string[]): Promise<Set<string>> {
  const text = `SELECT task_id FROM agora.tasks WHERE task_id = ANY($1) AND state <> 'cancelled'`;
  return new Set((await sql.query<Task>(text, [ids])).map(({ task_id }) => task_id));
}
