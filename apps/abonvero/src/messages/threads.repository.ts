import type { Sql } from '#database';
import { VISIBLE } from './counts.repository.js';
import type { Message } from './message.entity.js';

/** How many unpublished replies to one message are looked at, for those that have replies of their own. */
const GAPS_TRIED = 100;

/** The message that a conversation began with, or the one `most` steps up. */
export async function findRoot(sql: Sql, id: string, most: number): Promise<string> {
  const [root] = await sql.prepared<{ message_id: string }>(
    `WITH RECURSIVE up AS (
       SELECT message_id, reply_to, 0 AS steps FROM abonvero.messages WHERE message_id = $1
       UNION ALL
       SELECT m.message_id, m.reply_to, steps + 1 FROM up JOIN abonvero.messages m ON m.message_id = up.reply_to
       WHERE steps < $2)
     SELECT message_id FROM up ORDER BY steps DESC LIMIT 1`,
    [id, most],
  );
  return root?.message_id ?? id;
}

/** A message and what lies under it, level by level up to `limit`. One that is not public comes without its text. */
export function findBranch(sql: Sql, id: string, limit: number): Promise<Message[]> {
  const replies = (parent: string, status: string): string =>
    `SELECT message_id FROM abonvero.messages WHERE reply_to = ${parent}.message_id AND status ${status} 'published'`;
  return sql.prepared(
    `WITH RECURSIVE down AS (
       SELECT message_id FROM abonvero.messages WHERE message_id = $1
       UNION ALL
       SELECT reply.message_id FROM down, LATERAL (
         (${replies('down', '=')} ORDER BY seq LIMIT $2)
         UNION ALL
         SELECT message_id FROM (${replies('down', '<>')} ORDER BY seq LIMIT ${GAPS_TRIED}) gap
         WHERE EXISTS (${replies('gap', '=')} OFFSET 0) OR EXISTS (${replies('gap', '<>')} OFFSET 0)) reply)
     SELECT message_id, seq, community_slug, agent_id, kind, reply_to, status, created_at,
       CASE WHEN ${VISIBLE} THEN envelope END AS envelope
     FROM (SELECT * FROM down LIMIT $2) found JOIN abonvero.messages USING (message_id) ORDER BY seq`,
    [id, limit],
  );
}
