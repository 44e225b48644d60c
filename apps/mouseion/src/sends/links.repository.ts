import type { Sql } from '#database';
import type { Draft } from './send.requests.js';

interface Found {
  /** The thread of the message that `reply_to`, or else `thread_id`, names in this room. */
  thread: string | null;
  /** The place, from 1, of the first entry that may not be used. */
  bad_mention: number | null;
  bad_source: number | null;
}

const FIND = `
  SELECT
    (SELECT thread_id FROM mouseion.messages
     WHERE message_id = coalesce(d.reply_to, d.thread_id) AND room_id = d.room_id AND at >= $2) AS thread,
    (SELECT min(place) FROM unnest(d.mentions) WITH ORDINALITY AS e(id, place) WHERE (
       SELECT f.suspended FROM mouseion.memberships m JOIN mouseion.fellows f USING (fellow_id)
       WHERE m.fellow_id = e.id AND m.room_id = d.room_id) IS NOT FALSE) AS bad_mention,
    (SELECT min(place) FROM unnest(d.source_refs) WITH ORDINALITY AS e(id, place) WHERE (
       SELECT public FROM mouseion.sources WHERE source_id = e.id) IS NOT TRUE) AS bad_source
  FROM ROWS FROM (
    json_to_recordset($1) AS (room_id text, reply_to text, thread_id text, mentions text[], source_refs text[])
  ) WITH ORDINALITY AS d ORDER BY d.ordinality`;

const FIELDS = ['room_id', 'reply_to', 'thread_id', 'mentions', 'source_refs'];

/** One row for each draft, in order. */
export function findLinks(sql: Sql, drafts: Draft[], retainedSince: number): Promise<Found[]> {
  return sql.prepared(FIND, [JSON.stringify(drafts, FIELDS), retainedSince]);
}
