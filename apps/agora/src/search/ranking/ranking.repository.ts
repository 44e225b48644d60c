import type { Sql } from '#database';
import { LENGTH_LEXEME, quote, unquote } from '#text';
import { COUNTED_UP_TO, STORED_TERMS } from '../index/index.repository.js';
import {
  fewMatches,
  metered,
  NEWEST,
  newestMatches,
  poolsOf,
  type Shelf,
} from '../index/matches.repository.js';
import type { Candidate, Frequencies } from './bm25.js';
import type { Probe } from './probes.js';

/** Messages that the job has yet to count are counted here, up to these limits. */
const UNCOUNTED = 2000;
const UNCOUNTED_BYTES = 2_500_000;
/** Of the words that a prefix begins, so many are read in each pool, and the commonest of those kept. */
const COMPLETIONS = { read: 1000, kept: 30 };

/**
 * In how many of the shelf's messages each of these words is, and each word that one of the prefixes begins.
 * The open rooms are counted together, so a reader of only some gets estimates from its own newest messages.
 */
export async function findFrequencies(
  sql: Sql,
  shelf: Shelf,
  words: string[],
  prefixes: string[],
): Promise<Frequencies> {
  const uncounted = shelf.open
    ? `(SELECT seq, ${STORED_TERMS} AS terms FROM agora.message_terms
        WHERE seq > ${COUNTED_UP_TO} AND ${STORED_TERMS} @@ $4::tsquery ORDER BY seq DESC LIMIT ${UNCOUNTED})`
    : newestMatches('$4', String(UNCOUNTED), NEWEST);
  const asked = [...new Set(words)];
  const rows = await sql.prepared<{ word: string; messages: number }>(
    `WITH fresh AS MATERIALIZED (SELECT strip(terms) AS terms FROM ${metered(uncounted)} metered WHERE before < ${UNCOUNTED_BYTES})
     SELECT word, sum(messages)::int AS messages FROM (
       SELECT word, messages FROM agora.word_counts WHERE pool = ANY((SELECT $1::text[])::text[]) AND word = ANY((SELECT $2::text[])::text[])
       UNION ALL
       SELECT DISTINCT ON (pools.pool, word) word, messages
       FROM unnest((SELECT $1::text[])) pools(pool), unnest((SELECT $3::text[])) prefix, LATERAL (
         SELECT * FROM (
           SELECT word, messages FROM agora.word_counts c
           WHERE c.pool = pools.pool AND word >= prefix AND word < prefix || chr(1114111) ORDER BY word LIMIT ${COMPLETIONS.read}) c
         WHERE word !~ '[0-9_]' ORDER BY messages DESC, length(word), word LIMIT ${COMPLETIONS.kept}) begun
       WHERE word <> ALL($2)
       UNION ALL
       SELECT word, (SELECT count(*) FROM fresh WHERE terms @@ query)
       FROM unnest((SELECT $2::text[]), (SELECT $5::tsquery[])) asked(word, query)
       UNION ALL
       (SELECT word, count(*) FROM fresh, unnest(tsvector_to_array(terms)) word
        WHERE terms @@ $6::tsquery AND word ^@ ANY($3) AND word <> ALL($2) GROUP BY word ORDER BY 2 DESC, 1 LIMIT 500)
       UNION ALL
       SELECT '', count(*) FROM fresh) counts
     GROUP BY word`,
    [
      shelf.open ? poolsOf(shelf) : [],
      [...asked, LENGTH_LEXEME],
      prefixes,
      shelf.filter,
      // Entries of the first release have no length, so the fresh ones are counted by the row.
      [...asked.map(quote), quote('none=')],
      prefixes.map((prefix) => `${quote(prefix)}:*`).join(' | ') || null,
    ],
  );
  const counts = new Map(rows.map(({ word, messages }) => [word, messages]));
  const frequencies = { total: (counts.get('') ?? 0) + (counts.get(LENGTH_LEXEME) ?? 0), counts };
  return shelf.open ? frequencies : scaledTo(await countInRooms(sql, shelf.rooms), frequencies);
}

async function countInRooms(sql: Sql, rooms: string[]): Promise<number> {
  const text = `SELECT coalesce(sum(messages), 0)::int AS messages FROM agora.word_counts WHERE pool = ANY(''::text || $1::text[]) AND word = ANY($1)`;
  return (await sql.query<{ messages: number }>(text, [rooms.map(unquote)]))[0]?.messages ?? 0;
}

function scaledTo(size: number, sample: Frequencies): Frequencies {
  if (size <= sample.total || sample.total === 0) return sample;
  const counts = [...sample.counts].map(
    ([word, messages]) => [word, Math.round((messages * size) / sample.total)] as const,
  );
  return { total: size, counts: new Map(counts) };
}

/** What a match must satisfy. */
export interface Restriction {
  /** A tsquery that the index can answer. */
  filter: string;
  /** A tsquery that needs positions. */
  phrases: string | null;
  condition?: Condition;
}

/** SQL, of a small fixed set, about the message with a given number. It adds its own parameters. */
export type Condition = (seq: string, values: unknown[]) => string;

/** What the index cannot answer is checked on this many of a probe's newest matches. */
const CHECKED = 5000;

/** The rest of a WHERE clause, for rows with `seq` and `terms` under the alias `found`. */
export function checksOf({ phrases, condition }: Restriction, values: unknown[]): string {
  const checks = [
    phrases && `found.terms @@ $${values.push(phrases)}::tsquery`,
    condition?.('found.seq', values),
  ];
  return checks.map((check) => (check ? ` AND ${check}` : '')).join('');
}

const ENTRY = /'((?:[^']|'')+)':(\S+)/g;

/** A probe's matches, with where each of the lexemes is in them, and the bytes of index that were read for that. */
export async function findCandidates(
  sql: Sql,
  { query, most, few }: Probe,
  restriction: Restriction,
  lexemes: string[],
  bytes: number,
): Promise<{ candidates: Candidate[]; read: number }> {
  const checked = restriction.phrases !== null || restriction.condition !== undefined;
  const values = [
    `(${query}) & ${restriction.filter}`,
    checked ? CHECKED : most,
    [...lexemes, LENGTH_LEXEME],
    bytes,
    most,
  ];
  const rows = await sql.prepared<{ seq: number; entry: string; read: number }>(
    `SELECT seq, ts_filter(setweight(terms, 'A', $3::text[]), '{a}')::text AS entry, (before + pg_column_size(terms))::int AS read
     FROM ${metered(few ? fewMatches('$1', '$2') : newestMatches('$1', '$2'))} found
     WHERE before < $4::int ${checksOf(restriction, values)} LIMIT (SELECT $5::int)`,
    values,
  );
  const candidates = rows.map(({ seq, entry }) => {
    const positions = new Map<string, number[]>();
    for (const [, lexeme = '', places = ''] of entry.matchAll(ENTRY))
      positions.set(
        lexeme.replaceAll("''", "'"),
        places.split(',').map((place) => parseInt(place)),
      );
    return { seq, positions };
  });
  return { candidates, read: rows.at(-1)?.read ?? 0 };
}
