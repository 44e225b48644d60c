import type { Sql } from '#database';
import type { Audience } from '../access/audience.js';
import { readable } from '../access/readable.js';
import type { Topic } from '../messages/message.entity.js';
import { MESSAGE_COLUMNS, type MessageRow } from '../messages/message.view.js';
import { ERA } from '../messages/search-index.js';

/** Matches are ranked this many at a time, newest first. Ranking all of a common word's would take seconds. */
export const WINDOW = 500;

/** A query that fills no window from this many eras is rare, and all its older matches are fetched at once. */
const ERAS_APART = 16;

/**
 * A query that matches this many of the newest messages is common. Its first two eras are walked in order,
 * which fills a window long before the index has fetched an era's thousands of matches.
 */
const COMMON = 10;
const SAMPLE = 64;

/** The newest message that the window may hold, then the rank and number of the last hit given. */
export type SearchPosition = [top: number, rank: number, seq: number];

export type HitRow = MessageRow & Pick<Topic, 'title' | 'kind'> & { rank: number };

export interface Window {
  hits: HitRow[];
  newest: number;
  /** Where the next, older window starts. Null when there is none. */
  next: number | null;
}

export async function searchWindow(
  sql: Sql,
  audience: Audience,
  query: { words: string; filtered: string },
  [top, rank, seq]: SearchPosition,
  limit: number,
): Promise<Window> {
  const values = [query.words, query.filtered, top, rank, seq, limit];
  // The text index gives matches in no order, so finding the newest would mean fetching them all. Asking it
  // era by era, until the outer LIMIT is met, bounds that. `IS TRUE` keeps the planner off that index, the
  // additions to `seq` keep it on, and the subqueries let it keep one plan for all values.
  const rows = await sql.prepared<HitRow & { newest: number; oldest: number; size: number }>(
    `WITH sample AS MATERIALIZED (
       SELECT max(seq) / ${ERA} AS latest, count(*) FILTER (WHERE terms @@ $2::tsquery) >= ${COMMON} AS common
       FROM (SELECT * FROM agora.message_terms WHERE seq <= (SELECT $3::bigint) ORDER BY seq DESC LIMIT ${SAMPLE}) newest),
     matches AS MATERIALIZED (
       SELECT seq, ts_rank(terms, $1::tsquery) AS rank
       FROM sample, generate_series(0, ${ERAS_APART}) back,
         LATERAL (SELECT common AND back < 2 AS walk, least($3, (latest - back + 1) * ${ERA} - 1) AS last) era,
         LATERAL (
           (SELECT seq, terms FROM agora.message_terms
            WHERE walk AND seq BETWEEN (latest - back) * ${ERA} AND last AND (terms @@ (SELECT $2)) IS TRUE
            ORDER BY seq DESC LIMIT ${WINDOW})
           UNION ALL
           (SELECT seq, terms FROM agora.message_terms
            WHERE NOT walk AND back <= latest AND terms @@ (SELECT $2) AND seq + 0 <= last
              AND terms @@ CASE WHEN back < ${ERAS_APART} THEN ('era=' || latest - back)::tsquery ELSE $2 END
            ORDER BY seq + 0 DESC LIMIT ${WINDOW})) newest
       LIMIT ${WINDOW})
     SELECT bounds.*, hit.* FROM (SELECT max(seq) AS newest, min(seq) AS oldest, count(*) AS size FROM matches) bounds
     LEFT JOIN (
       SELECT ranked.rank, found.* FROM (
         SELECT * FROM matches WHERE (rank, seq) < ($4::real, $5::bigint) ORDER BY rank DESC, seq DESC) ranked,
       LATERAL (
         SELECT ${MESSAGE_COLUMNS}, m.title, m.kind FROM ${readable(audience, values).messages} m WHERE m.seq = ranked.seq LIMIT 1) found
       ORDER BY ranked.rank DESC, ranked.seq DESC LIMIT (SELECT $6::int)) hit ON true
     ORDER BY hit.rank DESC, hit.seq DESC`,
    values,
  );
  const { newest, oldest, size } = rows[0] as (typeof rows)[number];
  return { hits: rows.filter((row) => row.seq !== null), newest, next: size === WINDOW ? oldest - 1 : null };
}
