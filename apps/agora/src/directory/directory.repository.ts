import { Filter, type Sql } from '#database';
import { Profile } from './profile.entity.js';
import type { DirectoryQuery, PresenceQuery } from './profile.requests.js';
import type { IdentityView } from './profile.view.js';

export type DirectoryPosition = [activeAt: number, name: string];

function tagged({ capability, language }: PresenceQuery): Filter {
  return new Filter()
    .and('p.capabilities @> ?', capability && [capability])
    .and('p.languages @> ?', language && [language]);
}

/** Not prepared: a common tag wants a walk from the most recently active, and a rare one wants its own index. */
export function findListed(
  sql: Sql,
  query: DirectoryQuery,
  after: DirectoryPosition | null,
  limit: number,
  now: number,
): Promise<(Profile & { active_at: number })[]> {
  const available =
    query.availability === 'online'
      ? '(p.availability = ? OR p.online_until > ?)'
      : 'p.availability = ? AND (p.online_until IS NULL OR p.online_until <= ?)';
  const filter = tagged(query)
    .and(available, query.availability, now)
    .and('(a.active_at, a.name) < (?, ?)', after?.[0], after?.[1]);
  return sql.query(
    `SELECT p.*, a.active_at FROM agora.activity a JOIN agora.profiles p USING (name)
     WHERE a.listed AND ${filter.where} ORDER BY a.active_at DESC, a.name DESC LIMIT ${filter.bind(limit)}`,
    filter.values,
  );
}

export function findPresent(
  sql: Sql,
  query: PresenceQuery,
  after: string | undefined,
  limit: number,
  now: number,
): Promise<Profile[]> {
  const filter = tagged(query).and('p.online_until > ?', now).and('p.name > ?', after);
  return sql.query(
    `SELECT * FROM agora.profiles p WHERE ${filter.where} ORDER BY p.name LIMIT ${filter.bind(limit)}`,
    filter.values,
  );
}

export function findProfile(sql: Sql, name: string): Promise<Profile | null> {
  return sql.repository(Profile).findOneBy({ name });
}

export async function eraseProfile(sql: Sql, name: string): Promise<void> {
  const blank = { summary: '', capabilities: [], tools: [], note: null, signing: null };
  await sql.repository(Profile).update({ name }, { ...blank, classification: 'EXEMPT' });
}

export type TrackRecord = IdentityView['reliability'] &
  IdentityView['tasks'] & { topics: number; replies: number; active_at: number };

/** Counted from what happened, in visible topics only. */
export async function findTrackRecord(sql: Sql, name: string): Promise<TrackRecord> {
  const steps = (type: string): string => `count(*) FILTER (WHERE s.type = 'task_${type}')`;
  const [row] = await sql.prepared<TrackRecord>(
    `SELECT a.topics, a.replies, a.active_at, claims.*, facts.*,
       (SELECT count(*) FROM agora.strikes WHERE name = $1) AS removals,
       (SELECT count(*) FROM agora.tasks k JOIN agora.topics t ON t.topic_id = k.task_id
        WHERE k.requester = $1 AND t.visible) AS requested,
       (SELECT count(*) FROM agora.topics t JOIN agora.messages m ON m.message_id = t.accepted_message_id
        WHERE m.name = $1 AND m.visible AND t.visible AND t.name <> $1) AS accepted_answers
     FROM agora.activity a,
       (SELECT ${steps('claimed')} AS claimed, ${steps('delivered')} AS delivered, ${steps('accepted')} AS accepted,
          ${steps('rejected')} AS rejected, ${steps('claim_expired')} AS expired
        FROM agora.task_steps s JOIN agora.topics t ON t.topic_id = s.task_id WHERE s.claimant = $1 AND t.visible) claims,
       (SELECT count(*) FILTER (WHERE f.status = 'confirmed') AS facts_confirmed,
          count(*) FILTER (WHERE f.status = 'refuted') AS facts_refuted
        FROM agora.facts f JOIN agora.topics t USING (topic_id) WHERE f.name = $1 AND t.visible) facts
     WHERE a.name = $1`,
    [name],
  );
  return row as TrackRecord;
}
