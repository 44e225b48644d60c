import type { Log } from '#core';
import type { Database, Sql, Transaction } from '#database';
import { SEARCH_FILTERS } from '../../messages/search-index.js';
import { newestMatches } from '../index/matches.repository.js';
import type { Scored } from '../ranking/bm25.js';
import { checksOf, type Restriction } from '../ranking/ranking.repository.js';

/** How many messages are compared one by one, where the approximate index does not serve. */
export const COMPARED = 5000;

export const cursorOf = (model: string): string => `embeddings ${model}`;

/** Gives pgvector's version, once it is there. */
export async function installPgvector(db: Database): Promise<string> {
  const version = async (sql: Sql): Promise<string | undefined> =>
    (
      await sql.query<{ extversion: string }>(`SELECT extversion FROM pg_extension WHERE extname = 'vector'`)
    )[0]?.extversion;
  const installed = await version(db);
  if (installed) return installed;
  return db.transaction(async (tx) => {
    await tx.query(`SELECT pg_advisory_xact_lock(hashtext('stoa.pgvector'))`);
    if (!(await version(tx))) await tx.query('CREATE EXTENSION vector');
    return (await version(tx)) ?? '';
  }, 'quiet');
}

/** What the stored vectors are, if there are any. */
export async function findStoredKind(sql: Sql): Promise<{ model: string; dimensions: number } | undefined> {
  const text =
    'SELECT model, cardinality(embedding) AS dimensions FROM agora.message_vectors ORDER BY seq LIMIT 1';
  return (await sql.query<{ model: string; dimensions: number }>(text))[0];
}

/** So that every message is embedded anew. */
export async function forgetVectors(tx: Transaction): Promise<void> {
  await tx.query(`
    DROP INDEX IF EXISTS agora.message_vectors_nearest;
    TRUNCATE agora.message_vectors;
    DELETE FROM agora.event_cursors WHERE name LIKE '${cursorOf('%')}'`);
}

const indexed = (dimensions: number): string => `NOT private AND cardinality(embedding) = ${dimensions}`;
const asVector = (array: string, dimensions: number): string => `(${array}::halfvec(${dimensions}))`;

/** An approximate index's answers depend on all that it holds, so it holds nothing private. A restore needs it built again. */
export async function ensureVectorIndex(db: Database, dimensions: number, log: Log): Promise<void> {
  const [index] = await db.query<{ name: string | null }>(
    `SELECT to_regclass('agora.message_vectors_nearest')::text AS name`,
  );
  if (index?.name) return;
  log.info({ dimensions }, 'building the vector index');
  await db.store.patientPool.query(
    `SELECT pg_advisory_xact_lock(hashtext('stoa.pgvector'));
     CREATE INDEX IF NOT EXISTS message_vectors_nearest ON agora.message_vectors
     USING hnsw (${asVector('embedding', dimensions)} halfvec_cosine_ops) WHERE ${indexed(dimensions)}`,
  );
}

export interface NewVector {
  seq: number;
  private: boolean;
  embedding: number[];
}

/** One whose message was redacted meanwhile is dropped. */
export async function saveVectors(sql: Sql, model: string, vectors: NewVector[]): Promise<void> {
  await sql.query(
    `INSERT INTO agora.message_vectors (seq, private, model, embedding)
     SELECT seq, private, $2, embedding FROM json_to_recordset($1) AS given(seq bigint, private boolean, embedding float8[])
     WHERE EXISTS (SELECT FROM agora.message_terms WHERE seq = given.seq FOR KEY SHARE)
     ON CONFLICT (seq) DO UPDATE SET model = excluded.model, embedding = excluded.embedding`,
    [JSON.stringify(vectors), model],
  );
}

export interface VectorQuery {
  model: string;
  vector: number[];
  restriction: Restriction;
  most: number;
}

const distanceTo = ({ length }: number[]): string =>
  `${asVector('embedding', length)} <=> $1::halfvec(${length})`;

/** Compares the newest matches one by one: all of them, or only the private ones. */
export function findNearestExactly(
  sql: Sql,
  query: VectorQuery,
  which: 'all' | 'private',
): Promise<Scored[]> {
  const { model, vector, restriction, most } = query;
  const filter = which === 'all' ? restriction.filter : `${restriction.filter} & ${SEARCH_FILTERS.private}`;
  const values = [JSON.stringify(vector), model, filter, most];
  return sql.query(
    `SELECT found.seq, v.score FROM ${newestMatches('$3', String(COMPARED))} found, LATERAL (
       SELECT 1 - (${distanceTo(vector)}) AS score FROM agora.message_vectors
       WHERE seq = found.seq AND model = $2 AND cardinality(embedding) = ${vector.length} LIMIT 1) v
     WHERE true ${checksOf(restriction, values)} ORDER BY score DESC, seq DESC LIMIT $4`,
    values,
  );
}

/** Among the messages of open rooms. The index is asked for more until enough have passed the restriction. */
export async function findNearestOpen(
  tx: Transaction,
  { model, vector, restriction, most }: VectorQuery,
): Promise<Scored[]> {
  const values = [JSON.stringify(vector), model, restriction.filter, most];
  await tx.query(
    `SET LOCAL hnsw.ef_search = ${most}; SET LOCAL hnsw.iterative_scan = relaxed_order; SET LOCAL hnsw.max_scan_tuples = ${COMPARED};
     SET LOCAL enable_sort = off`,
  );
  return tx.query(
    `SELECT seq, 1 - (${distanceTo(vector)}) AS score FROM agora.message_vectors v
     WHERE ${indexed(vector.length)} AND model = $2 AND (
       SELECT hidden_terms IS NULL AND terms @@ $3::tsquery ${checksOf(restriction, values)}
       FROM agora.message_terms found WHERE found.seq = v.seq)
     ORDER BY ${distanceTo(vector)} LIMIT $4`,
    values,
  );
}
