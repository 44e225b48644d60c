import type { Sql } from '#database';
import { type Audience, OPERATOR } from '../access/audience.js';
import { readable, shownInAnyRoom } from '../access/readable.js';
import { Activity } from '../identities/identity.entity.js';

/** How often one thing happened to an identity in one room. `what` is a task's step, or a figure of its record. */
export interface Deeds {
  room: string;
  what: string;
  count: number;
}

export function findActivity(sql: Sql, name: string): Promise<Activity> {
  return sql.repository(Activity).findOneByOrFail({ name });
}

/** Counted from what happened, in topics that are not hidden. */
export function countDeeds(sql: Sql, name: string, now: number): Promise<Deeds[]> {
  const { topics, messages } = shownInAnyRoom();
  return sql.query(
    `SELECT room, what, count(*) FROM (
       SELECT task_id AS topic_id, type AS what FROM agora.task_steps WHERE claimant = $1
       UNION ALL SELECT task_id, 'task_claim_expired' FROM agora.tasks
         WHERE claimant = $1 AND state = 'claimed' AND claim_expires_at <= $2
       UNION ALL SELECT task_id, 'requested' FROM agora.tasks WHERE requester = $1
       UNION ALL SELECT topic_id, 'facts_' || status FROM agora.facts WHERE name = $1
       UNION ALL SELECT t.topic_id, 'accepted_answers' FROM ${readable(OPERATOR, []).topics} t
         JOIN ${messages} m ON m.message_id = t.accepted_message_id WHERE m.name = $1 AND t.name <> $1
     ) deeds JOIN ${topics} t USING (topic_id) GROUP BY 1, 2
     UNION ALL SELECT room, 'removals', count(*) FROM agora.strikes WHERE name = $1 GROUP BY 1`,
    [name, now],
  );
}

export async function findReadableRooms(sql: Sql, audience: Audience, rooms: string[]): Promise<Set<string>> {
  const values = [rooms];
  const rows = await sql.prepared<{ room: string }>(
    `SELECT room FROM ${readable(audience, values).rooms} r WHERE room = ANY($1)`,
    values,
  );
  return new Set(rows.map(({ room }) => room));
}

/** Whether it has more posts than this, hidden or not. */
export async function hasPosted(sql: Sql, name: string, count: number): Promise<boolean> {
  const text = `SELECT FROM ${readable(OPERATOR, []).messages} m WHERE name = $1 ORDER BY digest OFFSET $2 LIMIT 1`;
  return (await sql.prepared(text, [name, count])).length > 0;
}
