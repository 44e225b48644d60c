import type { Sql } from '#database';
import { unquote } from '#text';
import { ANONYMOUS, type Audience } from '../../access/audience.js';
import { readable } from '../../access/readable.js';
import { ERA, SEARCH_FILTERS } from '../../messages/search-index.js';
import { COUNTED_UP_TO } from './index.repository.js';

/** The part of the index that one audience reads. It only narrows: every hit is still loaded as that audience. */
export interface Shelf {
  /** A part of a tsquery. */
  filter: string;
  /** Whether it reads all the open rooms. */
  open: boolean;
  /** The lexemes of the rooms that it reads besides. */
  rooms: string[];
}

const NO_ROOM = SEARCH_FILTERS.room('');

/**
 * Given "not private", the index must try every match of a word against each of the reader's rooms. Given only rooms,
 * it starts from their messages. So the open rooms are named too, unless they outnumber the reader's private ones.
 */
export async function findShelf(sql: Sql, { name, reach }: Audience): Promise<Shelf> {
  const open = reach !== 'own';
  const values = [open];
  const [{ own = [], common = [] } = {}] =
    name === null
      ? []
      : await sql.prepared<{ own: string[]; common: string[] }>(
          `SELECT to_json(own) AS own, to_json(ARRAY(
             SELECT room FROM ${readable(ANONYMOUS, values).rooms} r WHERE $1 LIMIT cardinality(own))) AS common
           FROM (SELECT ARRAY(
             SELECT room FROM ${readable({ name, reach: 'own' }, values).rooms} r WHERE private OR NOT $1) AS own OFFSET 0) mine`,
          values,
        );
  const rooms = own.map(SEARCH_FILTERS.room);
  const others =
    !open || common.length < own.length ? common.map(SEARCH_FILTERS.room) : [`!${SEARCH_FILTERS.private}`];
  return { filter: `(${[...others, ...rooms].join(' | ') || NO_ROOM})`, open, rooms };
}

/** The pools of `word_counts` that hold all that a shelf does. */
export const poolsOf = ({ rooms }: Shelf): string[] => ['', ...rooms.map(unquote)];

/** A word that is in no more messages than this is fetched sooner in one look at the index than era by era. */
const RARE = 1500;

/** A condition: whether the counts are nearly up to date, and say that one of these words is rare. Arguments are SQL. */
export const anyIsRare = (words: string, pools: string): string => `(
  (SELECT max(seq) FROM agora.message_terms) - ${COUNTED_UP_TO} < ${ERA} AND EXISTS (
    SELECT FROM unnest((SELECT ${words}::text[])) needed WHERE ${RARE} >= (
      SELECT coalesce(sum(messages), 0) FROM agora.word_counts WHERE pool = ANY((SELECT ${pools}::text[])::text[]) AND word = needed)))`;

/** A query that is not satisfied by this many eras is rare, and all its older matches are fetched at once. */
const ERAS_APART = 16;

/**
 * A query that matches this many of the newest messages is common. Its first two eras are walked in order, which
 * finds enough long before the index has fetched an era's thousands of matches. Long messages are too slow to walk.
 */
const COMMON = 10;
const SAMPLE = 64;
const SAMPLE_BYTES = SAMPLE * 3000;

export const NEWEST = String(Number.MAX_SAFE_INTEGER);

/**
 * A subquery for the `seq` and `terms` of a tsquery's newest matches, in that order. Arguments are SQL.
 *
 * The text index gives matches in no order, so finding the newest would mean fetching them all. Asking it era by
 * era, until the outer LIMIT is met, bounds that. `IS TRUE` keeps the planner off that index, the additions to
 * `seq` keep it on, and the subqueries let it keep one plan for all values. A hidden message has no terms,
 * and so would match a query that only excludes. Each look reads all of a common word's entries, so a query that is
 * known to be `rare` takes only one.
 */
export function newestMatches(query: string, most: string, top = NEWEST, rare = 'FALSE'): string {
  return `(
    WITH recent AS MATERIALIZED (
      SELECT seq, terms FROM agora.message_terms WHERE seq <= (SELECT ${top}::bigint) ORDER BY seq DESC LIMIT ${SAMPLE}),
    sample AS MATERIALIZED (
      SELECT max(seq) / ${ERA} AS latest, ${rare} AS rare, sum(pg_column_size(terms)) < ${SAMPLE_BYTES}
        AND (SELECT count(*) FROM recent WHERE terms @@ (SELECT ${query}::tsquery)) >= ${COMMON} AS common FROM recent)
    SELECT seq, terms FROM sample, generate_series(0, ${ERAS_APART}) back,
      LATERAL (SELECT common AND NOT rare AND back < 2 AS walk, CASE WHEN rare THEN back = ${ERAS_APART} ELSE back <= latest END AS look,
        least(${top}, CASE WHEN NOT rare THEN (latest - back + 1) * ${ERA} - 1 END) AS last) era,
      LATERAL (
        (SELECT seq, terms FROM agora.message_terms
         WHERE walk AND seq BETWEEN (latest - back) * ${ERA} AND last AND (terms @@ (SELECT ${query}::tsquery) AND hidden_terms IS NULL) IS TRUE
         ORDER BY seq DESC LIMIT (SELECT ${most}::int))
        UNION ALL
        (SELECT seq, terms FROM agora.message_terms
         WHERE NOT walk AND look AND terms @@ (SELECT ${query}::tsquery) AND seq + 0 <= last AND (hidden_terms IS NULL) IS TRUE
           AND terms @@ CASE WHEN back < ${ERAS_APART} THEN ('era=' || latest - back)::tsquery ELSE ${query}::tsquery END
         ORDER BY seq + 0 DESC LIMIT (SELECT ${most}::int))) newest
    LIMIT (SELECT ${most}::int))`;
}

/** The same, in one look at the index, for a query that is known to have few matches. */
export const fewMatches = (query: string, most: string): string =>
  `(SELECT seq, terms FROM agora.message_terms WHERE terms @@ (SELECT ${query}::tsquery)
    ORDER BY seq + 0 DESC LIMIT (SELECT ${most}::int))`;

/** Adds `before` to such a subquery: the bytes of the entries ahead of each, which can be had without reading them. */
export const metered = (matches: string): string =>
  `(SELECT seq, terms, sum(pg_column_size(terms)) OVER (ROWS UNBOUNDED PRECEDING) - pg_column_size(terms) AS before
    FROM ${matches} matches)`;
