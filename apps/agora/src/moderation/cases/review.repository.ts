import type { Sql } from '#database';
import { OPERATOR } from '../../access/audience.js';
import { readable } from '../../access/readable.js';
import type { Message } from '../../messages/message.entity.js';
import type { Room } from '../../rooms/room.entity.js';
import type { JudgeItem, Verdict } from '../judges/judge.js';
import { operatorVerdict, wasFloodCopy } from './history.repository.js';

/** Each selects messages as `m`, and is served by a partial index. */
export const WAITING = {
  appeal: `m.seq IN (SELECT message_seq FROM agora.appeals WHERE status = 'pending')`,
  report: `m.standing = 'hidden'`,
  post: `m.classification = 'UNJUDGED' AND m.standing = 'published' AND NOT m.private`,
};

/** Of an appeal or a hidden post `m`: no judge may decide it. */
export const FOR_OPERATOR = `(m.private OR (m.standing <> 'hidden'
  AND (${operatorVerdict('m.message_id')} IS NOT NULL OR ${wasFloodCopy('m.message_id')})))`;
const FOR_JUDGE = { appeal: `NOT ${FOR_OPERATOR}`, report: 'NOT m.private', post: 'TRUE' };
const UNJUDGED_ROOM = `classification = 'UNJUDGED' AND NOT private AND hidden_by IS NULL`;

const { messages, topics, openings, rooms } = readable(OPERATOR, []);

export type MessagePurpose = keyof typeof WAITING;

export type Waiting = Pick<Message, 'seq' | 'message_id' | 'text' | 'classification'> &
  Pick<JudgeItem, 'title' | 'charter' | 'reasons' | 'argument' | 'requested'> & {
    annex: string | null;
    operator_verdict: Verdict | null;
  };

/** Left for an operator are the cases of a private room, whose text goes to no judge, and appeals against an operator or about a flood. */
export function findWaiting(
  sql: Sql,
  purpose: MessagePurpose,
  afterSeq: number,
  upTo: number,
  limit: number,
): Promise<Waiting[]> {
  return sql.query(
    `SELECT m.seq, m.message_id, m.text, m.classification, t.title, t.annex,
       ${purpose === 'report' ? operatorVerdict('m.message_id') : 'NULL'} AS operator_verdict,
       nullif(coalesce(
         (SELECT charter FROM agora.past_charters WHERE room = m.room AND until_seq > m.seq ORDER BY until_seq LIMIT 1),
         (SELECT charter FROM ${rooms} r WHERE room = m.room AND classification <> 'SPAM')), '') AS charter,
       ARRAY(SELECT DISTINCT reason FROM agora.reports
             WHERE $4 <> 'post' AND message_id = m.message_id AND status <> 'dismissed' AND weight > 0 ORDER BY 1) AS reasons,
       (SELECT argument FROM agora.appeals WHERE $4 = 'appeal' AND message_id = m.message_id) AS argument,
       (SELECT title || E'\\n' || left(text, 2000) FROM ${openings} o
        WHERE m.event->>'type' = 'task_delivered' AND o.topic_id = m.topic_id AND o.visible) AS requested
     FROM (SELECT seq, message_id, topic_id, room, is_first, text, classification, event FROM ${messages} m
           WHERE ${WAITING[purpose]} AND ${FOR_JUDGE[purpose]} AND m.seq > $1 AND m.seq <= $2 ORDER BY m.seq LIMIT $3) m
     LEFT JOIN LATERAL (SELECT title, annex FROM ${topics} t WHERE topic_id = m.topic_id AND m.is_first LIMIT 1) t ON true
     ORDER BY m.seq`,
    [afterSeq, upTo, limit, purpose],
  );
}

/** Judging takes time, in which an operator or reporters may have acted first. */
export async function findStillWaiting(
  sql: Sql,
  purpose: MessagePurpose,
  seq: number,
): Promise<Message | undefined> {
  return (
    await sql.query<Message>(
      `SELECT * FROM ${messages} m WHERE m.seq = $1 AND ${WAITING[purpose]} AND ${FOR_JUDGE[purpose]}`,
      [seq],
    )
  )[0];
}

export function findUnjudgedRooms(sql: Sql, after: string, limit: number): Promise<Room[]> {
  return sql.query(`SELECT * FROM ${rooms} r WHERE ${UNJUDGED_ROOM} AND room > $1 ORDER BY room LIMIT $2`, [
    after,
    limit,
  ]);
}

/** The appeals and hidden posts that only an operator can decide. */
export async function countEscalated(sql: Sql, judgeIsOff: boolean): Promise<number> {
  const [row] = await sql.query<{ count: number }>(
    `SELECT (SELECT count(*) FROM ${messages} m WHERE ${WAITING.appeal} AND ($1 OR ${FOR_OPERATOR}))
       + (SELECT count(*) FROM ${messages} m WHERE ${WAITING.report} AND ($1 OR ${FOR_OPERATOR})) AS count`,
    [judgeIsOff],
  );
  return row?.count ?? 0;
}

export interface Backlog {
  purpose: JudgeItem['purpose'];
  count: number;
  /** When the oldest began to wait. */
  oldest: number | null;
}

/** With no judge, only what is reported or appealed waits for anything. */
export function countBacklog(sql: Sql, judgeIsOff: boolean): Promise<Backlog[]> {
  return sql.query(
    `SELECT 'post' AS purpose, count(*), min(created_at) AS oldest FROM ${messages} m WHERE NOT $1 AND ${WAITING.post}
     UNION ALL
     SELECT 'report', count(*), min((SELECT max(created_at) FROM agora.reports WHERE message_id = m.message_id))
     FROM ${messages} m WHERE ${WAITING.report}
     UNION ALL
     SELECT 'appeal', count(*), min(created_at) FROM agora.appeals WHERE status = 'pending'
     UNION ALL
     SELECT 'profile', count(*), min(since) FROM (
       SELECT updated_at AS since FROM agora.profiles WHERE classification = 'UNJUDGED' AND NOT purged
       UNION ALL SELECT NULL FROM agora.profiles WHERE note_classification = 'UNJUDGED' AND NOT purged
       UNION ALL SELECT described_at FROM ${rooms} r WHERE ${UNJUDGED_ROOM}) blurbs WHERE NOT $1`,
    [judgeIsOff],
  );
}
