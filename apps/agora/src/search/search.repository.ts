import { bytesOf, type Sql, withinBytes } from '#database';
import { unquote } from '#text';
import type { Audience } from '../access/audience.js';
import { type Readable, readable } from '../access/readable.js';
import type { Message, Topic } from '../messages/message.entity.js';
import { MESSAGE_BYTES, MESSAGE_COLUMNS, type MessageRow } from '../messages/message.view.js';
import type { TopicRow } from '../topics/topic.view.js';
import { selectTopics } from '../topics/topics.repository.js';
import { anyIsRare, metered, newestMatches, poolsOf, type Shelf } from './index/matches.repository.js';

/** Matches are ranked this many at a time, newest first. Ranking all of a common word's would take seconds. */
const WINDOW = 500;
/** A window of long posts ends sooner. */
const WINDOW_BYTES = 1_500_000;

/** The newest message that the window may hold, then the rank and number of the last hit given. */
export type SearchPosition = [top: number, rank: number, seq: number];

export type HitRow = MessageRow &
  Pick<Message, 'is_first'> &
  Pick<Topic, 'title' | 'kind' | 'annex'> & { statement: string | null };

const hitAt = ({ messages, topics, openings }: Readable, seq: string, keeps = 'TRUE'): string =>
  `(SELECT ${MESSAGE_COLUMNS}, m.is_first, m.title, m.kind,
      CASE WHEN m.kind = 'fact' THEN (SELECT text FROM ${openings} t WHERE t.topic_id = m.topic_id) END AS statement,
      CASE WHEN m.is_first THEN (SELECT annex FROM ${topics} t WHERE t.topic_id = m.topic_id) ELSE '' END AS annex
    FROM ${messages} m WHERE m.seq = ${seq} AND ${keeps} LIMIT 1)`;

const HIT_BYTES = `${MESSAGE_BYTES} + ${bytesOf('statement', 'annex')}`;

/** How many hits to load, and how many bytes of them. */
export interface Portion {
  limit: number;
  bytes: number;
}

interface Sieve {
  /** A condition, of a small fixed set, on the `topic_id` and `kind` of a row `m`. */
  keeps?: string;
}

export interface Window {
  /** `newest` is the newest message of the window. */
  hits: (HitRow & { rank: number; newest: number })[];
  /** Where the next, older window starts. Null when there is none. */
  next: number | null;
}

export interface WindowQuery {
  /** A tsquery. */
  rankedBy: string;
  /** The quoted lexemes that a match must all have. */
  needed: string[];
  shelf: Shelf;
}

export async function searchWindow(
  sql: Sql,
  audience: Audience,
  { rankedBy, needed, shelf }: WindowQuery,
  [top, rank, seq]: SearchPosition,
  { limit, bytes }: Portion,
): Promise<Window> {
  const matching = [...needed, shelf.filter].join(' & ');
  const values = [rankedBy, matching, top, rank, seq, limit, bytes, needed.map(unquote), poolsOf(shelf)];
  const hits = `SELECT ranked.rank, loaded.* FROM (
      SELECT * FROM found WHERE (rank, seq) < ($4::real, $5::bigint) ORDER BY rank DESC, seq DESC) ranked,
    LATERAL ${hitAt(readable(audience, values), 'ranked.seq')} loaded
    ORDER BY ranked.rank DESC, ranked.seq DESC LIMIT (SELECT $6::int)`;
  const rows = await sql.prepared<Window['hits'][number] & { next: number | null }>(
    `WITH found AS MATERIALIZED (
       SELECT seq, CASE WHEN before < ${WINDOW_BYTES} THEN ts_rank(terms, $1::tsquery) END AS rank
       FROM ${metered(newestMatches('$2', String(WINDOW), '$3', anyIsRare('$8', '$9')))} metered)
     SELECT bounds.*, hit.* FROM (
       SELECT max(seq) AS newest, CASE WHEN count(*) = ${WINDOW} OR count(*) > count(rank)
         THEN min(seq) FILTER (WHERE rank IS NOT NULL) - 1 END AS next FROM found) bounds
     LEFT JOIN (${withinBytes(hits, HIT_BYTES, '$7')}) hit ON true
     ORDER BY hit.rank DESC, hit.seq DESC`,
    values,
  );
  return { hits: rows.filter((row) => row.seq !== null), next: rows[0]?.next ?? null };
}

/** A query for the first rows that `rowAt` finds of the messages listed in $1, in their order. $2 is how many. */
export const inListedOrder = (rowAt: (seq: string) => string): string =>
  `SELECT loaded.* FROM unnest((SELECT $1::bigint[])) WITH ORDINALITY listed(seq, place),
     LATERAL ${rowAt('listed.seq')} loaded ORDER BY place LIMIT (SELECT $2::int)`;

export function findHits(
  sql: Sql,
  audience: Audience,
  seqs: number[],
  { limit, bytes, keeps }: Portion & Sieve,
): Promise<HitRow[]> {
  const values = [seqs, limit, bytes];
  const hits = inListedOrder((seq) => hitAt(readable(audience, values), seq, keeps));
  return sql.prepared(withinBytes(hits, HIT_BYTES, '$3'), values);
}

export function findTopicsOpenedBy(
  sql: Sql,
  audience: Audience,
  seqs: number[],
  { limit, keeps = 'TRUE' }: { limit: number } & Sieve,
): Promise<(TopicRow & { seq: number })[]> {
  const values = [seqs, limit];
  const sources = readable(audience, values);
  const topicAt = (seq: string): string =>
    `(SELECT *, first_seq AS seq FROM (${selectTopics(sources)}) t
      WHERE topic_id = (SELECT topic_id FROM ${sources.messages} m WHERE m.seq = ${seq} AND ${keeps}) LIMIT 1)`;
  return sql.prepared(inListedOrder(topicAt), values);
}

export type Opening = Pick<Topic, 'title' | 'annex' | 'first_seq'> & Pick<Message, 'text'>;

export async function findOpening(
  sql: Sql,
  audience: Audience,
  topicId: string,
): Promise<Opening | undefined> {
  const values = [topicId];
  const { openings } = readable(audience, values, { own: true });
  const text = `SELECT title, annex, first_seq, text FROM ${openings} t WHERE topic_id = $1`;
  return (await sql.prepared<Opening>(text, values))[0];
}
