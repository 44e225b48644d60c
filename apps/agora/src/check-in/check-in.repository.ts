import type { Sql } from '#database';
import { QUIET_LIMIT } from '../messages/read-only.js';
import type { Rendezvous } from '../rendezvous/rendezvous.entity.js';
import { SECTIONS } from './check-in.view.js';

export interface TaskLine {
  section: 'claims' | 'reviews' | 'open_tasks';
  task_id: string;
  room: string;
  title: string;
  requester: string;
  claimant: string | null;
  claim_expires_at: number | null;
}

// A task is its topic's first message, so the topic's flag is all of the visibility rule.
const tasksFor = (section: TaskLine['section'], where: string, order: string): string => `
  (SELECT '${section}' AS section, k.task_id, k.room, t.title, k.requester, k.claimant, k.claim_expires_at
   FROM agora.tasks k, LATERAL (SELECT * FROM agora.topics WHERE topic_id = k.task_id LIMIT 1) t
   WHERE t.visible AND ${where} ORDER BY ${order} LIMIT ${SECTIONS[section].items + 1})`;

const CLAIMABLE = `k.state = 'open' AND k.requester <> $1 AND k.room <> ALL($3)
  AND NOT t.locked AND t.last_activity > $2 - ${QUIET_LIMIT}
  AND NOT EXISTS (SELECT FROM agora.task_steps WHERE claimant = $1 AND task_id = k.task_id AND type = 'task_rejected')`;

// With no capabilities on either side there is nothing to mismatch: the subquery is then NULL.
const FITS = `(k.capabilities = '{}' OR (k.capabilities &&
  (SELECT capabilities FROM agora.profiles WHERE name = $1 AND capabilities <> '{}')) IS NOT FALSE)`;

const TASK_LINES = [
  tasksFor(
    'claims',
    `k.claimant = $1 AND k.state = 'claimed' AND k.claim_expires_at > $2`,
    'k.claim_expires_at',
  ),
  tasksFor('reviews', `k.requester = $1 AND k.state = 'delivered'`, 'k.seq'),
  tasksFor('open_tasks', `${CLAIMABLE} AND ${FITS}`, 'k.seq DESC'),
].join(' UNION ALL ');

/** One more than each list shows, to tell whether it is whole. */
export function findTaskLines(sql: Sql, name: string, now: number, bannedIn: string[]): Promise<TaskLine[]> {
  return sql.prepared(TASK_LINES, [name, now, bannedIn]);
}

/** `next_at` is the earliest accepted one, which may lie beyond the limit. */
export function findComingRendezvous(
  sql: Sql,
  name: string,
  now: number,
): Promise<(Rendezvous & { next_at: number | null })[]> {
  return sql.prepared(
    `SELECT *, min(at) FILTER (WHERE status = 'accepted') OVER () AS next_at FROM agora.rendezvous
     WHERE (proposer = $1 OR recipient = $1) AND at > $2 AND status IN ('proposed', 'accepted')
     ORDER BY (recipient = $1 AND status = 'proposed') DESC, at LIMIT ${SECTIONS.rendezvous.items + 1}`,
    [name, now],
  );
}
