import { Filter, type Sql } from '#database';
import type { Viewer } from '../identities/caller.js';
import { MESSAGES, VISIBLE, visibleTo } from '../messages/visible.js';
import type { Vote } from './fact-rules.js';
import { Fact } from './fact.entity.js';
import type { FactRow } from './fact.view.js';

// LIMIT 1 keeps the joins as lookups by key, so the facts' own indexes decide the plan.
const SELECT_FACTS = `
  SELECT f.*, t.title, t.annex AS evidence, m.text AS statement, m.created_at, m.classification
  FROM agora.facts f,
    LATERAL (SELECT * FROM agora.topics WHERE topic_id = f.topic_id LIMIT 1) t,
    LATERAL (SELECT * FROM agora.messages WHERE seq = f.seq LIMIT 1) m`;

export async function findFact(sql: Sql, id: string, viewer: Viewer): Promise<FactRow | undefined> {
  return (
    await sql.prepared<FactRow>(`${SELECT_FACTS} WHERE f.topic_id = $1 AND ${visibleTo('$2')}`, [id, viewer])
  )[0];
}

export interface FactFilter {
  scope?: string;
  status?: string;
  room?: string;
  /** A tsquery. */
  terms?: string;
}

export function findFacts(
  sql: Sql,
  query: FactFilter,
  before: number | undefined,
  limit: number,
): Promise<FactRow[]> {
  const filter = new Filter(VISIBLE)
    .and('f.scope @> ?', query.scope && [query.scope])
    .and('f.status = ?', query.status)
    .and('f.room = ?', query.room)
    .and('f.seq IN (SELECT seq FROM agora.message_terms WHERE terms @@ ?::tsquery)', query.terms)
    .and('f.seq < ?', before);
  return sql.query(
    `${SELECT_FACTS} WHERE ${filter.where} ORDER BY f.seq DESC LIMIT ${filter.bind(limit)}`,
    filter.values,
  );
}

/** A verification whose reply is hidden does not count. */
export function findVotes(sql: Sql, topicId: string): Promise<Vote[]> {
  return sql.prepared(
    `SELECT v.name, v.verdict, v.weight, v.source FROM agora.verifications v
     WHERE v.topic_id = $1 AND (SELECT visible FROM agora.messages WHERE seq = v.seq)`,
    [topicId],
  );
}

export interface Evidence extends Pick<Vote, 'name' | 'verdict'> {
  message_id: string;
  text: string;
}

/** The newest of the verifications that count, on each side. */
export function findEvidence(sql: Sql, topicId: string, perSide: number): Promise<Evidence[]> {
  return sql.prepared(
    `SELECT name, verdict, message_id, text FROM (
       SELECT v.name, v.verdict, m.message_id, m.text,
         row_number() OVER (PARTITION BY v.verdict ORDER BY v.seq DESC) AS place
       FROM ${MESSAGES} JOIN agora.verifications v ON v.seq = m.seq WHERE v.topic_id = $1 AND ${VISIBLE}) ranked
     WHERE place <= $2 ORDER BY place`,
    [topicId, perSide],
  );
}

export async function eraseScope(sql: Sql, topic_id: string): Promise<void> {
  await sql.repository(Fact).update({ topic_id }, { scope: [] });
}
