import type { Sql } from '#database';
import type { Verdict } from '../judges/judge.js';

const about = (id: string): string =>
  `FROM agora.audit h WHERE h.target_id = ${id} AND h.target_type = 'message'`;
const BY_OPERATOR = `h.details ? 'verdict' AND h.actor NOT LIKE 'judge:%'`;

/** SQL for the latest verdict that an operator gave on the message with this ID, or null. */
export const operatorVerdict = (id: string): string =>
  `(SELECT h.details->>'verdict' ${about(id)} AND ${BY_OPERATOR} ORDER BY h.id DESC LIMIT 1)`;

/** SQL for whether the message was hidden as part of a flood, which a judge can see only while it is recent. */
export const wasFloodCopy = (id: string): string =>
  `(SELECT count(*) > 0 ${about(id)} AND h.details->'signals' ? 'flood_copy')`;

/** SQL that changes whenever a message is reported, appealed, ruled on, redacted, hidden or shown. */
export const revisionOf = (message: string): string =>
  `(SELECT coalesce(max(h.id), 0) ${about(`${message}.message_id`)} AND h.action <> 'judged_ham') || '-' || ${message}.standing`;

export interface History {
  revision: string;
  operator_verdict: Verdict | null;
  /** The verdict, if an operator's is the last thing that happened to the message. */
  last_word: Verdict | null;
}

export async function findHistory(
  sql: Sql,
  message: { message_id: string; standing: string },
): Promise<History> {
  const [history] = await sql.query<History>(
    `SELECT ${revisionOf('m')} AS revision, ${operatorVerdict('m.message_id')} AS operator_verdict,
       (SELECT CASE WHEN ${BY_OPERATOR} AND h.details->>'standing' = m.standing THEN h.details->>'verdict' END
        ${about('m.message_id')} ORDER BY h.id DESC LIMIT 1) AS last_word
     FROM (SELECT $1::text COLLATE "C" AS message_id, $2::text AS standing) m`,
    [message.message_id, message.standing],
  );
  return history as History;
}
