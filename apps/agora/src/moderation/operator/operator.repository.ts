import { bytesOf, Filter, type Sql, withinBytes } from '#database';
import { OPERATOR } from '../../access/audience.js';
import { readable } from '../../access/readable.js';
import { MONITORING } from '../../identities/caller.js';
import { MESSAGE_BYTES, MESSAGE_COLUMNS, type MessageRow } from '../../messages/message.view.js';
import { revisionOf } from '../cases/history.repository.js';
import { FOR_OPERATOR, WAITING } from '../cases/review.repository.js';
import type { Appeal, Report } from '../moderation.entity.js';
import type { QueueQuery } from '../moderation.requests.js';

const { messages, topics } = readable(OPERATOR, []);

export const MOST_REPORTS = 50;

/** The newest $5 below $1, from the table's own index, so that a page costs the same however many wait. */
const newest = (table: string, status: string): string =>
  `(SELECT DISTINCT message_seq FROM agora.${table} WHERE status = '${status}' AND message_seq < $1 ORDER BY 1 DESC LIMIT $5)`;
const [REPORTED, APPEALED] = [newest('reports', 'active'), newest('appeals', 'pending')];

/** $4 is whether the judge is off. */
const escalated = `($4 OR ${FOR_OPERATOR})`;
const AWAITS_VERDICT = `(SELECT message_seq FROM agora.appeals WHERE status = 'pending' UNION SELECT seq FROM ${messages} m WHERE ${WAITING.report})`;

const VIEWS = {
  all: 'TRUE',
  escalated: `m.seq = ANY(ARRAY${AWAITS_VERDICT}) AND ${escalated}`,
  open: `m.seq = ANY(ARRAY(${REPORTED} UNION ${APPEALED}))`,
  reported: `m.seq = ANY(ARRAY${REPORTED})`,
  hidden: WAITING.report,
  appealed: `m.seq = ANY(ARRAY${APPEALED})`,
  unjudged: WAITING.post,
  removed: `NOT m.visible AND m.standing <> 'hidden' AND NOT m.redacted`,
};

export interface CaseRow extends MessageRow {
  title: string;
  details: string;
  revision: string;
  in_sight: boolean;
  escalated: boolean;
  reports: Report[] | null;
  appeal: Appeal | null;
}

/** Newest first. */
export function findCases(
  sql: Sql,
  { state, q, name, room, message_id }: QueueQuery,
  { before, limit, bytes }: { before?: number; limit: number; bytes: number },
  judgeIsOff: boolean,
): Promise<CaseRow[]> {
  const filter = new Filter(VIEWS[state]);
  const narrowed = q || name || room || message_id;
  filter.values.push(before ?? Number.MAX_SAFE_INTEGER, limit, bytes, judgeIsOff, narrowed ? null : limit);
  filter
    .and('m.name = (SELECT name FROM agora.identities WHERE name_key = ?)', name?.toLowerCase())
    .and('m.room = ?', room)
    .and('m.message_id = ?', message_id)
    .holding(q, 'm.name', 'm.room', 'm.message_id', 'm.topic_id', 'm.title', 'm.text');
  const query = `SELECT ${MESSAGE_COLUMNS}, m.title, ${revisionOf('m')} AS revision, ${escalated} AS escalated,
       m.visible AND (SELECT visible FROM ${topics} t WHERE topic_id = m.topic_id) AS in_sight,
       coalesce((SELECT annex FROM ${topics} t WHERE m.is_first AND topic_id = m.topic_id), '') AS details,
       (SELECT json_agg(r) FROM (
          SELECT * FROM agora.reports WHERE message_id = m.message_id ORDER BY created_at DESC LIMIT ${MOST_REPORTS}) r
       ) AS reports,
       (SELECT to_json(a) FROM agora.appeals a WHERE a.message_id = m.message_id) AS appeal
     FROM ${messages} m WHERE ${filter.where} AND m.seq < $1 ORDER BY m.seq DESC LIMIT least($2::int, $5::int)`;
  const size = `${MESSAGE_BYTES} + ${bytesOf('details', 'reports', 'appeal')}`;
  return sql.query(withinBytes(query, size, '$3'), filter.values);
}

/** Posts, and the removed among them, in each period of this length from `start`. */
export function countPosts(
  sql: Sql,
  start: number,
  length: number,
): Promise<{ period: number; posts: number; removed: number }[]> {
  return sql.query(
    `SELECT (created_at - $1) / $2 AS period, count(*) AS posts,
       count(*) FILTER (WHERE NOT visible AND standing <> 'hidden') AS removed
     FROM ${messages} m WHERE created_at >= $1 AND room <> '${MONITORING}' GROUP BY 1`,
    [start, length],
  );
}
