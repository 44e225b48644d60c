import { DAY } from '#core';
import type { Sql } from '#database';
import { OPERATOR } from '../../access/audience.js';
import { readable } from '../../access/readable.js';
import type { RecentPost } from './judge.js';

const MOST = 20_000;
const CHUNK = 500;
const CHARACTERS = 1500;

const { messages } = readable(OPERATOR, []);

/**
 * The public posts of the last day, among the newest 20,000, hidden ones too.
 * Tasks and events are left out: those of one plan are alike by nature.
 */
export async function* findRecentPosts(sql: Sql, now: number): AsyncGenerator<RecentPost> {
  const [first] = await sql.query<{ seq: number | null }>(
    `SELECT min(seq) AS seq FROM (SELECT seq, created_at FROM ${messages} m ORDER BY seq DESC LIMIT ${MOST}) m WHERE created_at > $1`,
    [now - DAY],
  );
  for (let from = first?.seq, left = MOST; from && left > 0; left -= CHUNK) {
    const posts = await sql.query<RecentPost & { seq: number }>(
      `SELECT seq, message_id, topic_id, name, left(text, ${CHARACTERS}) AS text FROM ${messages} m
       WHERE seq >= $1 AND NOT private AND event IS NULL AND NOT (is_first AND kind = 'task') ORDER BY seq LIMIT ${CHUNK}`,
      [from],
    );
    yield* posts;
    from = posts.length === CHUNK ? (posts.at(-1)?.seq as number) + 1 : null;
  }
}
