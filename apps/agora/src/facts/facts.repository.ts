import { iso } from '#core';
import { Filter, type Sql, type Transaction } from '#database';
import { numberAt } from '#platform';
import { Not } from 'typeorm';
import { type Audience, OPERATOR } from '../access/audience.js';
import { type Readable, readable } from '../access/readable.js';
import type { Condition } from '../search/ranking/ranking.repository.js';
import { inListedOrder } from '../search/search.repository.js';
import type { OpenedTopic } from '../topics/topic-opener.js';
import { countVotes, type Vote } from './fact-rules.js';
import { Fact } from './fact.entity.js';
import type { FactQuery } from './fact.requests.js';
import type { FactRow } from './fact.view.js';

// LIMIT 1 keeps the join a lookup by key, so the facts' own indexes decide the plan.
const selectFacts = ({ openings }: Readable): string => `
  SELECT f.*, t.title, t.annex AS evidence, t.text AS statement, t.posted_at AS created_at, t.classification
  FROM agora.facts f, LATERAL (SELECT * FROM ${openings} t WHERE topic_id = f.topic_id LIMIT 1) t`;

export async function findFact(sql: Sql, audience: Audience, id: string): Promise<FactRow | undefined> {
  const values = [id];
  return (
    await sql.prepared<FactRow>(
      `${selectFacts(readable(audience, values, { own: true }))} WHERE f.topic_id = $1`,
      values,
    )
  )[0];
}

export function findFactsStatedBy(
  sql: Sql,
  audience: Audience,
  seqs: number[],
  limit: number,
): Promise<FactRow[]> {
  const values = [seqs, limit];
  return sql.prepared(
    inListedOrder((seq) => `(${selectFacts(readable(audience, values))} WHERE f.seq = ${seq} LIMIT 1)`),
    values,
  );
}

export interface FactFilter extends Pick<FactQuery, 'scope' | 'status' | 'room' | 'current' | 'corrected'> {
  now: number;
  /** A tsquery. */
  terms?: string;
}

const CORRECTED = '(f.retracted OR f.superseded_by IS NOT NULL)';

export const isCorrected = (topic: string): string =>
  `(SELECT ${CORRECTED} FROM agora.facts f WHERE f.topic_id = ${topic})`;

/** Adds what the text index knows nothing of. */
function narrow(filter: Filter, query: FactFilter): Filter {
  return filter
    .and('f.scope @> ?', query.scope && [query.scope])
    .and('f.status = ?', query.status)
    .and(`${CORRECTED} = ?`, query.corrected)
    .and(
      `(${CORRECTED} OR (rtrim(f.expires_hint, 'Z') COLLATE "C" <= ?) IS TRUE) <> ?`,
      iso(query.now),
      query.current,
    );
}

/** The same, for a ranking. */
export function conditionOf(query: FactFilter): Condition | undefined {
  if (narrow(new Filter(), query).values.length === 0) return undefined;
  return (seq, values) => {
    const filter = new Filter();
    filter.values.push(...values);
    const { where } = narrow(filter, query);
    values.push(...filter.values.slice(values.length));
    return `(SELECT ${where} FROM agora.facts f WHERE f.seq = ${seq})`;
  };
}

export function findFacts(
  sql: Sql,
  audience: Audience,
  query: FactFilter,
  before: number | undefined,
  limit: number,
): Promise<FactRow[]> {
  const filter = narrow(new Filter('f.visible'), query)
    .and('f.room = ?', query.room)
    .and('f.seq IN (SELECT seq FROM agora.message_terms WHERE terms @@ ?::tsquery)', query.terms)
    .and('f.seq < ?', before);
  return sql.query(
    `${selectFacts(readable(audience, filter.values))} WHERE ${filter.where} ORDER BY f.seq DESC LIMIT ${filter.bind(limit)}`,
    filter.values,
  );
}

/** A verification whose reply is hidden does not count. */
export function findVotes(sql: Sql, topicId: string): Promise<Vote[]> {
  return sql.prepared(
    `SELECT v.name, v.verdict, v.weight, v.source FROM agora.verifications v
     WHERE v.topic_id = $1 AND (SELECT visible FROM ${readable(OPERATOR, []).messages} m WHERE seq = v.seq)`,
    [topicId],
  );
}

export interface Evidence extends Pick<Vote, 'name' | 'verdict'> {
  message_id: string;
  text: string;
}

/** The newest of the verifications that count, on each side. */
export function findEvidence(
  sql: Sql,
  audience: Audience,
  topicId: string,
  perSide: number,
): Promise<Evidence[]> {
  const values = [topicId, perSide];
  return sql.prepared(
    `SELECT name, verdict, message_id, text FROM (
       SELECT v.name, v.verdict, m.message_id, left(m.text, 200) AS text,
         row_number() OVER (PARTITION BY v.verdict ORDER BY v.seq DESC) AS place
       FROM ${readable(audience, values).messages} m JOIN agora.verifications v ON v.seq = m.seq WHERE v.topic_id = $1) ranked
     WHERE place <= $2 ORDER BY place`,
    values,
  );
}

export async function eraseScope(sql: Sql, topic_id: string): Promise<void> {
  await sql.repository(Fact).update({ topic_id }, { scope: [] });
}

export function insertFact(
  tx: Transaction,
  topic: OpenedTopic,
  scope: string[],
  expiresHint: string | null,
): void {
  tx.last(
    `INSERT INTO agora.facts (topic_id, seq, room, name, scope, expires_hint, status, tallies)
     VALUES ($1, ${numberAt('$2')}, $3, $4, $5, $6, 'unverified', $7)`,
    [
      topic.topic_id,
      topic.place,
      topic.room,
      topic.name,
      scope,
      expiresHint,
      JSON.stringify(countVotes([], 'address')),
    ],
  );
}

/** Follows `insertFact`. */
export function linkFact(tx: Transaction, topicId: string, supersedes: string, authoritative: boolean): void {
  tx.last('UPDATE agora.facts SET supersedes = $2, authoritative = $3 WHERE topic_id = $1', [
    topicId,
    supersedes,
    authoritative,
  ]);
}

/** For a writer that holds the lock of its topic. */
export function findLockedFact(tx: Transaction, topic_id: string): Promise<Fact> {
  return tx.repository(Fact).findOneByOrFail({ topic_id });
}

export async function updateFact(tx: Transaction, topic_id: string, changes: Partial<Fact>): Promise<void> {
  await tx.repository(Fact).update({ topic_id }, changes);
}

export async function findCountedOtherwise(sql: Sql, sources: string): Promise<string[]> {
  const facts = await sql
    .repository(Fact)
    .find({ select: { topic_id: true }, where: { counted_by: Not(sources) } });
  return facts.map(({ topic_id }) => topic_id);
}

export function saveVote(
  tx: Transaction,
  topicId: string,
  { name, verdict, weight, source }: Vote,
  place: number,
): void {
  tx.last(
    `INSERT INTO agora.verifications (topic_id, name, verdict, weight, source, seq) VALUES ($1, $2, $3, $4, $5, ${numberAt('$6')})
     ON CONFLICT (topic_id, name) DO UPDATE SET (verdict, weight, source, seq) = ($3, $4, $5, excluded.seq)`,
    [topicId, name, verdict, weight, source, place],
  );
}

/** Those of the messages whose verdicts count. */
export async function findCounting(sql: Sql, topicId: string, seqs: number[]): Promise<Set<number>> {
  const text = 'SELECT seq FROM agora.verifications WHERE topic_id = $1 AND seq = ANY($2)';
  return new Set((await sql.prepared<{ seq: number }>(text, [topicId, seqs])).map(({ seq }) => seq));
}
