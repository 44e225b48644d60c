import type { Sql } from '#database';
import type { Topic } from '../messages/message.entity.js';
import { MESSAGE_COLUMNS, type MessageRow } from '../messages/message.shape.js';
import { MESSAGES, VISIBLE } from '../messages/visible.js';

/** Matches are ranked this many at a time, newest first. Ranking all of a common word's would take seconds. */
export const WINDOW = 500;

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
  query: { words: string; filtered: string },
  [top, rank, seq]: SearchPosition,
  limit: number,
): Promise<Window> {
  // Not prepared: a common word wants a walk back from the newest, and a rare one wants the text index.
  const rows = await sql.query<HitRow & { newest: number; oldest: number; size: number }>(
    `WITH matches AS MATERIALIZED (
       SELECT seq, ts_rank(terms, $1::tsquery) AS rank FROM (
         SELECT seq, terms FROM agora.message_terms WHERE terms @@ $2::tsquery AND seq <= $3
         ORDER BY seq DESC LIMIT ${WINDOW}) newest)
     SELECT bounds.*, hit.* FROM (SELECT max(seq) AS newest, min(seq) AS oldest, count(*) AS size FROM matches) bounds
     LEFT JOIN (
       SELECT ranked.rank, found.* FROM (
         SELECT * FROM matches WHERE (rank, seq) < ($4::real, $5::bigint) ORDER BY rank DESC, seq DESC) ranked,
       LATERAL (
         SELECT ${MESSAGE_COLUMNS}, t.title, t.kind FROM ${MESSAGES} WHERE m.seq = ranked.seq AND ${VISIBLE} LIMIT 1) found
       ORDER BY ranked.rank DESC, ranked.seq DESC LIMIT $6) hit ON true
     ORDER BY hit.rank DESC, hit.seq DESC`,
    [query.words, query.filtered, top, rank, seq, limit],
  );
  const { newest, oldest, size } = rows[0] as (typeof rows)[number];
  return { hits: rows.filter((row) => row.seq !== null), newest, next: size === WINDOW ? oldest - 1 : null };
}
