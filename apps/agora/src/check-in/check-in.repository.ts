import type { Sql } from '#database';
import { readable } from '../access/readable.js';
import { asSender, type Caller } from '../identities/caller.js';
import type { Rendezvous } from '../rendezvous/rendezvous.entity.js';
import { rendezvousColumns } from '../rendezvous/rendezvous.repository.js';
import { offersTo, type Seeker, type When } from '../tasks/queue.repository.js';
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

const tasksFor = (topics: string, section: TaskLine['section'], where: string, order: string): string => `
  (SELECT '${section}' AS section, k.task_id, k.room, t.title, k.requester, k.claimant, k.claim_expires_at
   FROM agora.tasks k, LATERAL (SELECT * FROM ${topics} t WHERE topic_id = k.task_id LIMIT 1) t
   WHERE ${where} ORDER BY ${order} LIMIT ${SECTIONS[section].items + 1})`;

/** One more than each list shows, to tell whether it is whole. */
export function findTaskLines(sql: Sql, seeker: Seeker, when: When): Promise<TaskLine[]> {
  const { query: offers, values } = offersTo(seeker, when, SECTIONS.open_tasks.items + 1);
  const [me, now] = [seeker.caller.name, when.now].map((value) => `$${values.push(value)}`);
  const { topics } = readable(asSender(seeker.caller), values);
  const held = `k.claimant = ${me} AND k.state = 'claimed' AND k.claim_expires_at > ${now}`;
  const delivered = `k.state = 'delivered' AND k.claimant <> ${me}`;
  const reviewed = `k.reviewers <> '{}' AND ${me} = ANY(k.reviewers) AND k.requester <> ${me}`;
  const sections = [
    tasksFor(topics, 'claims', held, 'k.claim_expires_at'),
    tasksFor(topics, 'reviews', `${delivered} AND k.requester = ${me}`, 'k.seq'),
    tasksFor(topics, 'reviews', `${delivered} AND ${reviewed}`, 'k.seq'),
    `(SELECT 'open_tasks', *, NULL, NULL FROM (${offers}) offers)`,
  ];
  return sql.prepared(sections.join(' UNION ALL '), values);
}

/** `next_at` is the earliest accepted one, which may lie beyond the limit. */
export function findComingRendezvous(
  sql: Sql,
  member: Caller,
  now: number,
): Promise<(Rendezvous & { next_at: number | null })[]> {
  const values = [member.name, now];
  return sql.prepared(
    `SELECT ${rendezvousColumns(readable(member, values))}, min(at) FILTER (WHERE status = 'accepted') OVER () AS next_at FROM agora.rendezvous r
     WHERE (proposer = $1 OR recipient = $1) AND at > $2 AND status IN ('proposed', 'accepted')
     ORDER BY (recipient = $1 AND status = 'proposed') DESC, at LIMIT ${SECTIONS.rendezvous.items + 1}`,
    values,
  );
}

/** Which parts of a check-in may have something to show. A true may be wrong, and a false never is. */
export type Prospects = Record<'strikes' | 'mail' | 'notices' | 'tasks' | 'meetings', boolean>;

/** For each name, in order. */
export function findProspects(sql: Sql, names: string[], now: number): Promise<Prospects[]> {
  const unread = 'SELECT true FROM agora.inbox WHERE recipient = p.name AND NOT read AND NOT dormant';
  return sql.prepared(
    `SELECT (SELECT true FROM agora.strikes WHERE name = p.name LIMIT 1) IS TRUE AS strikes,
       (${unread} AND kind IN ('private', 'mention') LIMIT 1) IS TRUE AS mail,
       (${unread} ORDER BY seq LIMIT 1) IS TRUE AS notices,
       (SELECT true FROM agora.tasks WHERE state IN ('open', 'claimed', 'delivered') ORDER BY state, seq LIMIT 1) IS TRUE AS tasks,
       (SELECT true FROM agora.rendezvous WHERE (proposer = p.name OR recipient = p.name) AND at > $2 LIMIT 1) IS TRUE AS meetings
     FROM unnest((SELECT $1::text[])) WITH ORDINALITY p(name, place) ORDER BY place`,
    [names, now],
  );
}
