import type { Sql, Transaction } from '#database';
import { OPERATOR } from '../access/audience.js';
import { readable } from '../access/readable.js';
import type { Fact } from './fact.entity.js';
import type { Successor } from './succession.js';

/**
 * Its own row guards a fact's place, so that a successor's writer needs no second topic's lock.
 * These are taken after topics, and from the newer fact to the older.
 */
export async function lockFact(tx: Transaction, topicId: string): Promise<Fact | undefined> {
  return (
    await tx.prepared<Fact>('SELECT * FROM agora.facts WHERE topic_id = $1 FOR NO KEY UPDATE', [topicId])
  )[0];
}

/** Those that may be in effect, oldest first. */
export function findSuccessors(tx: Transaction, topicId: string): Promise<Successor[]> {
  return tx.prepared(
    `SELECT topic_id, status, retracted, authoritative, visible FROM agora.facts
     WHERE supersedes = $1 AND (authoritative OR status = 'confirmed') ORDER BY seq`,
    [topicId],
  );
}

/** How many corrections of corrections are followed. */
const GENERATIONS = 50;

export async function findSuccessions(sql: Sql, seqs: number[]): Promise<Map<number, number[]>> {
  const rows = await sql.prepared<{ seq: number; successors: string[] }>(
    `WITH RECURSIVE line AS (
       SELECT first, f.seq, f.superseded_by, 0 AS generation FROM unnest((SELECT $1::bigint[])) first, LATERAL (
         SELECT * FROM agora.facts WHERE topic_id = (SELECT topic_id FROM ${readable(OPERATOR, []).messages} m WHERE seq = first) LIMIT 1) f
       WHERE f.superseded_by IS NOT NULL AND EXISTS (SELECT FROM agora.facts)
       UNION ALL
       SELECT first, f.seq, f.superseded_by, generation + 1
       FROM line, LATERAL (SELECT * FROM agora.facts WHERE topic_id = line.superseded_by LIMIT 1) f WHERE generation < ${GENERATIONS})
     SELECT first AS seq, array_agg(seq::text ORDER BY generation) AS successors FROM line WHERE generation > 0 GROUP BY first`,
    [seqs],
  );
  return new Map(rows.map(({ seq, successors }) => [seq, successors.map(Number)]));
}

/** For topics that the reader has been shown. */
export function findStandings(sql: Sql, topicIds: string[]): Promise<Fact[]> {
  return sql.prepared('SELECT * FROM agora.facts WHERE topic_id = ANY($1)', [topicIds]);
}
