import type { AccessMode } from '#config';
import type { Sql, Transaction } from '#database';
import { readableByEach } from '../access/readable.js';
import type { LoggedEvent } from '../events/event.entity.js';
import { MONITORING, reachOf } from '../identities/caller.js';
import { withStanding } from '../inbox/inbox.repository.js';
import type { InboxEntry } from '../notifications/notification.entity.js';
import {
  INBOX_ITEM,
  PARTS,
  type QueuedDelivery,
  type Webhook,
  type WebhookAttempt,
} from './webhook.entity.js';

/** A hook's queue stops filling here. What comes later waits in the log, and costs nothing. */
export const MAX_PENDING = 1000;
export const KEPT_ATTEMPTS = 100;
/** Attempts under way for one hook, in one process. */
const AT_ONCE = { healthy: 16, failing: 4 };
/** One step queues about this many for a hook, and looks through this many numbers at most. */
const STEP = { rows: 64, stretch: 5000 };
/** A cursor that has found nothing is stored anew only when it is this far behind, which spares idle hooks a write. */
const SLACK = 200;

const READABLE = readableByEach('h');

/** Enabled hooks, each with its owner's `name` and `reach`, and the log's `head`. `$1` is a guest's reach. */
const LIVE = `(SELECT w.*, i.name, CASE i.role WHEN 'guest' THEN $1::text ELSE 'open' END AS reach,
    (SELECT head FROM agora.event_order) AS head
  FROM agora.webhooks w JOIN agora.identities i ON i.name = w.owner WHERE w.disabled IS NULL AND i.active)`;

/** The first of what the hook `h` wants past its cursor. Each branch can use an index of its own. */
function wanted(stretch: number, rows: number): string {
  const range = `seq > h.cursor AND seq <= least(h.head, h.cursor + ${stretch})`;
  const first = `ORDER BY seq FETCH FIRST ${rows} ROWS WITH TIES`;
  const events = (where: string): string =>
    `(SELECT seq, part, created_at FROM ${READABLE.knownEvents} e WHERE ${range} AND ${where} ${first})`;
  const messages = `'message.created' = ANY(h.types) AND type = 'message.created'`;
  return `(SELECT * FROM (
    ${events(`${messages} AND h.room IS NULL AND room <> '${MONITORING}'`)}
    UNION ALL ${events(`${messages} AND room = h.room`)}
    UNION ALL (SELECT e.* FROM unnest(h.types) t, LATERAL ${events(
      `type = t COLLATE "C" AND type <> 'message.created' AND coalesce(room = h.room, room <> '${MONITORING}')`,
    )} e)
    UNION ALL (SELECT seq, ${PARTS.inbox}, created_at FROM agora.inbox
      WHERE '${INBOX_ITEM}' = ANY(h.types) AND recipient = h.name AND ${range} ${first})) every ${first})`;
}

export interface Filled {
  head: number;
  /** Whether a hook that moved has further to go. */
  more: boolean;
}

/** Moves each hook's cursor and queues what it passes, in one statement. A hook with enough due is left for later. */
export async function fillQueues(tx: Transaction, mode: AccessMode, now: number): Promise<Filled> {
  const [filled] = await tx.prepared<Filled>(
    `WITH open AS MATERIALIZED (
       SELECT * FROM ${LIVE} h WHERE cursor < head AND pending < ${MAX_PENDING} AND (pending < ${STEP.rows} OR NOT EXISTS (
         SELECT FROM agora.webhook_queue q WHERE q.webhook_id = h.webhook_id AND due_at <= $2 OFFSET ${2 * AT_ONCE.healthy}))),
     queued AS (
       INSERT INTO agora.webhook_queue (webhook_id, seq, part, created_at, due_at)
       SELECT h.webhook_id, w.seq, w.part, w.created_at, $2 FROM open h, LATERAL ${wanted(STEP.stretch, STEP.rows)} w
       RETURNING webhook_id, seq),
     moved AS (
       UPDATE agora.webhooks w SET pending = w.pending + coalesce(q.count, 0),
         cursor = CASE WHEN q.count >= ${STEP.rows} THEN q.last ELSE least(h.head, h.cursor + ${STEP.stretch}) END
       FROM open h LEFT JOIN (SELECT webhook_id, count(*), max(seq) AS last FROM queued GROUP BY 1) q USING (webhook_id)
       WHERE w.webhook_id = h.webhook_id AND (q.count > 0 OR h.head - h.cursor > ${SLACK})
       RETURNING w.cursor < h.head AS more)
     SELECT (SELECT head FROM agora.event_order), EXISTS (SELECT FROM moved WHERE more) AS more`,
    [reachOf('guest', mode), now],
  );
  return filled as Filled;
}

export interface Taken
  extends
    Omit<QueuedDelivery, 'due_at'>,
    Pick<Webhook, 'url' | 'secret' | 'old_secret' | 'old_secret_until'> {
  /** Both are null for a ping, and when the owner may no longer read it. */
  event: LoggedEvent | null;
  item: Pick<InboxEntry, 'kind' | 'sender' | 'topic_id' | 'message_id'> | null;
}

export interface Taking {
  mode: AccessMode;
  now: number;
  until: number;
  most: number;
  /** Attempts under way, by hook. */
  busy: Map<string, number>;
}

/** Leases what is due. Every hook gets a first before any gets a second, and those that fail come last. */
export function takeDue(tx: Transaction, { mode, now, until, most, busy }: Taking): Promise<Taken[]> {
  return tx.prepared(
    `WITH due AS MATERIALIZED (
       SELECT h.webhook_id, h.name, h.reach, h.url, h.secret, h.old_secret, h.old_secret_until, q.row
       FROM ${LIVE} h, LATERAL (
         SELECT *, row_number() OVER () AS turn FROM (
           SELECT ctid AS row, due_at FROM agora.webhook_queue WHERE webhook_id = h.webhook_id AND due_at <= $2 ORDER BY due_at, seq
           LIMIT greatest(0, CASE WHEN h.failing_since IS NULL THEN ${AT_ONCE.healthy} ELSE ${AT_ONCE.failing} END
             - coalesce(($5::jsonb ->> h.webhook_id)::int, 0))) oldest) q
       WHERE h.pending > 0 ORDER BY q.turn, h.failing_since IS NOT NULL, q.due_at LIMIT $4),
     taken AS (
       UPDATE agora.webhook_queue SET due_at = $3, attempts = attempts + 1 FROM due
       WHERE ctid = due.row AND ctid = ANY(ARRAY(SELECT row FROM due))
       RETURNING due.*, seq, part, created_at, attempts)
     SELECT h.*,
       (SELECT to_jsonb(e) FROM ${READABLE.events} e WHERE h.part >= 0 AND e.seq = h.seq AND e.part = h.part) AS event,
       (SELECT jsonb_build_object('kind', i.kind, 'sender', i.sender, 'topic_id', known.topic_id, 'message_id', i.message_id)
        FROM ${withStanding(READABLE)}
        WHERE h.part = ${PARTS.inbox} AND i.recipient = h.name AND i.seq = h.seq AND shown
          AND (i.expires_at IS NULL OR i.expires_at > $2)) AS item
     FROM taken h`,
    [reachOf('guest', mode), now, until, most, JSON.stringify(Object.fromEntries(busy))],
  );
}

/** What became of a delivery. One that was dropped had no attempt. */
export interface Result
  extends
    Pick<QueuedDelivery, 'webhook_id' | 'seq' | 'part'>,
    Partial<Omit<WebhookAttempt, 'webhook_id' | 'serial'>> {
  /** Absent when it leaves the queue. */
  retry_at?: number;
}

export type Settled = Pick<Webhook, 'webhook_id' | 'owner' | 'failing_since' | 'disabled'>;

/** Records results in the order given, and gives their hooks as they now stand. */
export function settle(tx: Transaction, results: Result[]): Promise<Settled[]> {
  const same = '(q.webhook_id, q.seq, q.part) = (r.webhook_id, r.seq, r.part)';
  // Not prepared: a plan made while the queue was empty would go on scanning all of it.
  return tx.query(
    `WITH r AS MATERIALIZED (
       SELECT *, count(at) OVER (PARTITION BY webhook_id ORDER BY ordinality) AS nth,
         max(ordinality) FILTER (WHERE at IS NOT NULL AND cause IS NULL) OVER (PARTITION BY webhook_id) AS last_success
       FROM ROWS FROM (json_to_recordset($1) AS (webhook_id text, seq bigint, part smallint, retry_at bigint, delivery_id text,
         type text, attempt int, at bigint, ms int, status int, cause text)) WITH ORDINALITY),
     done AS (DELETE FROM agora.webhook_queue q USING r WHERE ${same} AND r.retry_at IS NULL RETURNING q.webhook_id),
     put_off AS (UPDATE agora.webhook_queue q SET due_at = r.retry_at FROM r WHERE ${same} AND r.retry_at IS NOT NULL),
     hooks AS (
       UPDATE agora.webhooks w SET attempts = w.attempts + s.made, pending = w.pending - coalesce(d.count, 0),
         failing_since = CASE WHEN w.pending = d.count THEN NULL WHEN s.succeeded THEN s.failed_at
           ELSE coalesce(w.failing_since, s.failed_at) END
       FROM (SELECT webhook_id, count(at) AS made, max(last_success) IS NOT NULL AS succeeded,
               min(at) FILTER (WHERE ordinality > coalesce(last_success, 0)) AS failed_at FROM r GROUP BY 1) s
         LEFT JOIN (SELECT webhook_id COLLATE "default", count(*) FROM done GROUP BY 1) d USING (webhook_id)
       WHERE w.webhook_id = s.webhook_id
       RETURNING w.webhook_id, w.owner, w.failing_since, w.disabled, w.attempts, w.attempts - s.made AS earlier),
     logged AS (
       INSERT INTO agora.webhook_attempts (webhook_id, serial, delivery_id, type, attempt, at, ms, status, cause)
       SELECT h.webhook_id, h.earlier + nth, delivery_id, type, attempt, at, ms, status, cause
       FROM r JOIN hooks h ON h.webhook_id = r.webhook_id WHERE at IS NOT NULL),
     forgotten AS (
       DELETE FROM agora.webhook_attempts WHERE ctid = ANY(ARRAY(
         SELECT a.ctid FROM hooks h, LATERAL (SELECT ctid FROM agora.webhook_attempts
           WHERE webhook_id = h.webhook_id AND serial <= h.attempts - ${KEPT_ATTEMPTS} OFFSET 0) a)))
     SELECT webhook_id, owner, failing_since, disabled FROM hooks`,
    [JSON.stringify(results)],
  );
}

/** Null with no enabled hook. Otherwise, whether any has a delivery that is due. */
export async function findAnyDue(
  sql: Sql,
  now: number,
): Promise<{ due: boolean | null; head: number | null }> {
  const [row] = await sql.prepared<{ due: boolean | null; head: number | null }>(
    `SELECT bool_or(pending > 0 AND EXISTS (SELECT FROM agora.webhook_queue WHERE webhook_id = w.webhook_id AND due_at <= $1 OFFSET 0)) AS due,
       (SELECT head FROM agora.event_order)
     FROM agora.webhooks w WHERE disabled IS NULL`,
    [now],
  );
  return row ?? { due: null, head: null };
}

/** What enabled hooks are owed: their queues, and up to 1,000 each that still wait in the log. */
export async function countBacklog(sql: Sql, mode: AccessMode): Promise<number> {
  const [row] = await sql.query<{ count: number }>(
    `SELECT coalesce(sum(pending + (SELECT count(*) FROM ${wanted(20 * STEP.stretch, 1000)} w)), 0)::bigint AS count FROM ${LIVE} h`,
    [reachOf('guest', mode)],
  );
  return row?.count ?? 0;
}

export async function findOldestOwed(sql: Sql): Promise<number | null> {
  const [row] = await sql.query<{ at: number | null }>(
    `SELECT min((SELECT created_at FROM agora.webhook_queue WHERE webhook_id = w.webhook_id ORDER BY seq LIMIT 1)) AS at
     FROM agora.webhooks w WHERE disabled IS NULL`,
  );
  return row?.at ?? null;
}
