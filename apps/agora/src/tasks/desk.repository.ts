import type { Transaction } from '#database';
import { numberAt } from '#platform';
import { OPERATOR } from '../access/audience.js';
import { readable } from '../access/readable.js';
import { STATE_COLUMNS, type TopicState } from '../messages/messages.repository.js';
import { newTask } from './task-states.js';
import type { HeldTask, Task, TaskStep } from './task.entity.js';

export const blankTask = (id: string, requester: string): HeldTask => ({
  ...newTask(id, requester),
  ...{ claim_message_id: null, revision_message_id: null, ready: false, shelved: false, active_at: 0 },
});

export const HELD = Object.keys(blankTask('', ''));
const CHANGING = HELD.filter((column) => column !== 'task_id' && column !== 'requester');

/** A task that does not exist has only its `id`. */
export interface LockedRow {
  id: string;
  topic: TopicState | null;
  task: HeldTask | null;
}

/**
 * Locks the topics of these tasks, and of the neighbours of those that may end, in order. Each row is given as it is
 * once locked; but a task may have gained a neighbour while this waited for it.
 */
export function lockTasks(tx: Transaction, ids: string[], ending: string[]): Promise<LockedRow[]> {
  return tx.prepared(
    `SELECT w.id, to_json(t) AS topic, to_json(k) AS task
     FROM (SELECT DISTINCT id COLLATE "C" FROM (
             SELECT json_array_elements_text($1) AS id
             UNION ALL SELECT unnest((SELECT waiters || parent FROM agora.tasks WHERE task_id = e))
             FROM json_array_elements_text($2) e) wanted
           WHERE id IS NOT NULL ORDER BY 1) w
     LEFT JOIN LATERAL (SELECT ${STATE_COLUMNS} FROM ${readable(OPERATOR, []).topics} t
                        WHERE topic_id = w.id AND kind = 'task' FOR NO KEY UPDATE) t ON true
     LEFT JOIN LATERAL (SELECT ${HELD.join(', ')} FROM agora.tasks WHERE task_id = t.topic_id FOR NO KEY UPDATE) k ON true`,
    [JSON.stringify(ids), JSON.stringify(ending)],
  );
}

/** Each `seq` is a place, which becomes a number here. */
export function insertTasks(tx: Transaction, tasks: Task[]): void {
  const columns = [...HELD, 'room', 'terms', 'capabilities'].join(', ');
  tx.last(
    `INSERT INTO agora.tasks (seq, ${columns})
     SELECT ${numberAt('seq')}, ${columns} FROM json_populate_recordset(NULL::agora.tasks, $1)`,
    [JSON.stringify(tasks)],
  );
}

export function updateTasks(tx: Transaction, tasks: HeldTask[]): void {
  tx.send(
    `UPDATE agora.tasks k SET ${CHANGING.map((column) => `${column} = n.${column}`).join(', ')}
     FROM json_populate_recordset(NULL::agora.tasks, $1) n
     WHERE k.task_id = n.task_id AND k.task_id = ANY((SELECT $2::text[])::text[])`,
    [JSON.stringify(tasks), tasks.map(({ task_id }) => task_id)],
  );
}

export function insertSteps(tx: Transaction, steps: (Omit<TaskStep, 'seq'> & { place: number })[]): void {
  tx.last(
    `INSERT INTO agora.task_steps (seq, task_id, claimant, type)
     SELECT ${numberAt('place')}, task_id, claimant, type
     FROM json_to_recordset($1) AS s(place int, task_id text, claimant text, type text)`,
    [JSON.stringify(steps)],
  );
}
