import { bytesOf, type Database, Filter, type Sql, withinBytes } from '#database';
import { type Readable, readable } from '../access/readable.js';
import type { Caller } from '../identities/caller.js';
import { INBOX_KINDS, type InboxKind } from '../notifications/notification.entity.js';
import { OF_A_POST, OF_A_TOPIC, setAside } from './dormant.repository.js';
import type { InboxRow } from './inbox.view.js';

export interface InboxFilter {
  kinds?: InboxKind[];
  unread?: boolean;
}

type InboxRead = InboxFilter & { afterSeq: number; limit: number; now: number };

/** Oldest first. Text is joined in as it stands, so what is hidden, erased or expired is gone from here too. */
export async function findInbox(
  db: Database,
  owner: Caller,
  read: InboxRead,
  bytes?: number,
): Promise<InboxRow[]> {
  const rows = await select(db, owner, read, 'shown OR hidden', bytes);
  const firstHidden = rows.find(({ shown }) => !shown);
  if (!firstHidden) return rows;
  await setAside(db, owner.name, firstHidden.seq, read.unread);
  return select(db, owner, read, 'shown', bytes);
}

/** Inbox items as `i`, with their post as `m`, their topic as `known`, and whether each is `shown` or `hidden`. */
export const withStanding = ({ messages, topics, knownTopics }: Readable): string => `agora.inbox i
     LEFT JOIN LATERAL (SELECT text FROM ${messages} m WHERE ${OF_A_POST} AND message_id = i.message_id LIMIT 1) m ON true
     LEFT JOIN LATERAL (SELECT topic_id FROM ${knownTopics} t WHERE topic_id = i.topic_id LIMIT 1) known ON true,
     LATERAL (SELECT CASE
         WHEN ${OF_A_POST} THEN m.text IS NOT NULL
         WHEN i.kind IN ('private', 'rendezvous') OR i.topic_id IS NULL THEN true
         WHEN i.kind = 'moderation' THEN known.topic_id IS NOT NULL
         ELSE EXISTS (SELECT FROM ${topics} t WHERE topic_id = i.topic_id) END AS shown,
       (${OF_A_POST} OR ${OF_A_TOPIC}) AND known.topic_id IS NOT NULL AS hidden) state`;

function select(
  sql: Sql,
  owner: Caller,
  { kinds, unread, afterSeq, limit, now }: InboxRead,
  wanted: 'shown' | 'shown OR hidden',
  bytes?: number,
): Promise<(InboxRow & { shown: boolean })[]> {
  const filter = new Filter('NOT i.dormant', unread ? 'NOT i.read' : 'TRUE')
    .and('i.recipient = ? AND i.seq > ?', owner.name, afterSeq)

    .and('(i.expires_at IS NULL OR i.expires_at > ?)', now);
  // Spelt out, so that a prepared plan can tell which partial index holds them.
  if (kinds) filter.and(`i.kind IN ('${INBOX_KINDS.filter((kind) => kinds.includes(kind)).join("', '")}')`);
  const query = `SELECT i.seq, i.kind, i.sender, i.created_at, i.read, known.topic_id, i.message_id, i.rendezvous_id, i.status,
       i.encrypted, i.expires_at, shown,
       coalesce(i.mail, m.text, (SELECT purpose FROM agora.rendezvous WHERE id = i.rendezvous_id)) AS text
     FROM ${withStanding(readable(owner, filter.values))}
     WHERE ${filter.where} AND (${wanted}) ORDER BY i.seq LIMIT ${filter.bind(limit)}`;
  return sql.prepared(bytes ? withinBytes(query, bytesOf('text'), filter.bind(bytes)) : query, filter.values);
}

/** Gives how many of the items are the recipient's. */
export async function markItemsRead(sql: Sql, recipient: string, seqs: number[]): Promise<number> {
  const rows = await sql.prepared(
    `UPDATE agora.inbox SET read = true WHERE recipient = $1 AND seq = ANY($2) RETURNING 1`,
    [recipient, seqs],
  );
  return rows.length;
}
