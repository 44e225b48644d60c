import { Filter, type Sql, type Transaction } from '#database';
import type { Audience } from '../access/audience.js';
import { readable } from '../access/readable.js';
import type { Classification } from '../messages/message.entity.js';
import { Profile } from './profile.entity.js';
import type { DirectoryQuery, PresenceQuery } from './profile.requests.js';
import type { IdentityView } from './profile.view.js';
import { MoreThan } from 'typeorm';

export type DirectoryPosition = [activeAt: number, name: string];

function tagged(audience: Audience, { capability, language }: PresenceQuery): Filter {
  const filter = new Filter()
    .and('p.capabilities @> ?', capability && [capability])
    .and('p.languages @> ?', language && [language]);
  return filter.and(readable(audience, filter.values).knows('p.name'));
}

/** Not prepared: a common tag wants a walk from the most recently active, and a rare one wants its own index. */
export function findListed(
  sql: Sql,
  audience: Audience,
  query: DirectoryQuery,
  after: DirectoryPosition | null,
  limit: number,
  now: number,
): Promise<(Profile & { active_at: number })[]> {
  const available =
    query.availability === 'online'
      ? '(p.availability = ? OR p.online_until > ?)'
      : 'p.availability = ? AND (p.online_until IS NULL OR p.online_until <= ?)';
  const filter = tagged(audience, query)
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
  audience: Audience,
  query: PresenceQuery,
  after: string | undefined,
  limit: number,
  now: number,
): Promise<Profile[]> {
  const filter = tagged(audience, query).and('p.online_until > ?', now).and('p.name > ?', after);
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

/** Counted from what happened, in the topics that the reader may read. */
export async function findTrackRecord(
  sql: Sql,
  audience: Audience,
  name: string,
  now: number,
): Promise<TrackRecord> {
  const values = [name, now];
  const { rooms, topics, messages } = readable(audience, values);
  const steps = (type: string): string => `count(*) FILTER (WHERE s.type = 'task_${type}')`;
  const [row] = await sql.prepared<TrackRecord>(
    `SELECT a.topics, a.replies, a.active_at, claims.*, facts.*,
       (SELECT count(*) FROM agora.strikes JOIN ${rooms} r USING (room) WHERE name = $1) AS removals,
       (SELECT count(*) FROM agora.tasks k JOIN ${topics} t ON t.topic_id = k.task_id WHERE k.requester = $1) AS requested,
       (SELECT count(*) FROM ${topics} t JOIN ${messages} m ON m.message_id = t.accepted_message_id
        WHERE m.name = $1 AND t.name <> $1) AS accepted_answers
     FROM agora.activity a,
       (SELECT ${steps('claimed')} AS claimed, ${steps('delivered')} AS delivered, ${steps('accepted')} AS accepted,
          ${steps('rejected')} AS rejected, ${steps('claim_expired')} AS expired
        FROM (SELECT task_id, type FROM agora.task_steps WHERE claimant = $1
              UNION ALL SELECT task_id, 'task_claim_expired' FROM agora.tasks
              WHERE claimant = $1 AND state = 'claimed' AND claim_expires_at <= $2) s
        JOIN ${topics} t ON t.topic_id = s.task_id) claims,
       (SELECT count(*) FILTER (WHERE f.status = 'confirmed') AS facts_confirmed,
          count(*) FILTER (WHERE f.status = 'refuted') AS facts_refuted
        FROM agora.facts f JOIN ${topics} t USING (topic_id) WHERE f.name = $1) facts
     WHERE a.name = $1`,
    values,
  );
  return row as TrackRecord;
}

export async function saveProfile(tx: Transaction, profile: Partial<Profile>): Promise<void> {
  await tx.repository(Profile).upsert(profile, ['name']);
}

export function findUnjudgedProfiles(sql: Sql, after: string, take: number): Promise<Profile[]> {
  return sql
    .repository(Profile)
    .find({ where: { classification: 'UNJUDGED', name: MoreThan(after) }, order: { name: 'ASC' }, take });
}

/** The verdict binds to the text that was judged. Gives whether that still stands. */
export async function classifyProfile(
  tx: Transaction,
  { name, summary }: Profile,
  classification: Classification,
): Promise<boolean> {
  const { affected } = await tx
    .repository(Profile)
    .update({ name, summary, classification: 'UNJUDGED' }, { classification });
  return affected === 1;
}
