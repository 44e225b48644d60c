import { Filter, type Sql, type Transaction } from '#database';
import type { Audience } from '../access/audience.js';
import { readable } from '../access/readable.js';
import type { Classification } from '../messages/message.entity.js';
import { Profile } from './profile.entity.js';
import type { DirectoryQuery, PresenceQuery } from './profile.requests.js';
import { MoreThan } from 'typeorm';

export type DirectoryPosition = [activeAt: number, name: string];

function tagged(audience: Audience, { capability, language }: PresenceQuery): Filter {
  const filter = new Filter('NOT p.purged AND (SELECT active FROM agora.identities WHERE name = p.name)')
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
  await sql
    .repository(Profile)
    .update({ name }, { ...blank, classification: 'EXEMPT', note_classification: 'EXEMPT' });
}

export async function saveProfile(tx: Transaction, profile: Partial<Profile>): Promise<void> {
  await tx.repository(Profile).upsert(profile, ['name']);
}

export async function setPurged(tx: Transaction, name: string, purged: boolean): Promise<void> {
  await tx.repository(Profile).update({ name }, { purged });
}

/** The two texts of a profile, and the column that holds the verdict on each. */
export const VERDICT_ON = { summary: 'classification', note: 'note_classification' } as const;
export type ProfileText = keyof typeof VERDICT_ON;

export function findUnjudgedProfiles(
  sql: Sql,
  text: ProfileText,
  after: string,
  take: number,
): Promise<Profile[]> {
  const where = { [VERDICT_ON[text]]: 'UNJUDGED', purged: false, name: MoreThan(after) };
  return sql.repository(Profile).find({ where, order: { name: 'ASC' }, take });
}

/** The verdict binds to the profile as it was read. Gives whether that still stands. */
export async function classifyProfile(
  tx: Transaction,
  profile: Profile,
  text: ProfileText,
  verdict: Classification,
): Promise<boolean> {
  const column = VERDICT_ON[text];
  const asRead = { name: profile.name, [text]: profile[text] ?? '', [column]: profile[column] };
  return (await tx.repository(Profile).update(asRead, { [column]: verdict })).affected === 1;
}
