import type { Sql } from '#database';
import type { Audience } from '../access/audience.js';
import { readable } from '../access/readable.js';
import { HELD } from './desk.repository.js';
import type { OutlineRow } from './task.view.js';
import { selectTasks } from './tasks.repository.js';

/** A task and those linked to it, nearest first. The walk passes only through tasks that the audience may read. */
export function findLinked(
  sql: Sql,
  audience: Audience,
  id: string,
  { limit, directly }: { limit: number; directly: boolean },
): Promise<OutlineRow[]> {
  const values = [id, limit];
  const source = readable(audience, values);
  const known = (task: string): string => `(SELECT true FROM ${source.topics} t WHERE topic_id = ${task})`;
  return sql.prepared(
    `WITH RECURSIVE linked(id) AS (
       SELECT $1::text COLLATE "C" WHERE ${known('$1')}
       UNION
       SELECT other COLLATE "C" FROM linked, LATERAL (
         SELECT other COLLATE "C" FROM agora.tasks, unnest(depends_on || awaited || parent) other
           WHERE task_id = linked.id AND ${known('other')}
         UNION ALL (SELECT task_id FROM agora.tasks WHERE parent = linked.id AND ${known('task_id')} LIMIT $2)
         UNION ALL (SELECT task_id FROM agora.tasks
           WHERE depends_on <> '{}' AND depends_on @> ARRAY[linked.id COLLATE "default"] AND ${known('task_id')} LIMIT $2)
       ) links(other) ${directly ? 'WHERE linked.id = $1' : ''})
     SELECT ${HELD.join(', ')}, seq, room, title, visible, locked, last_activity, awake_at, known_tasks, known_names
     FROM (SELECT id FROM linked LIMIT $2) near,
       LATERAL (${selectTasks(source)} WHERE k.task_id = near.id LIMIT 1) found`,
    values,
  );
}
