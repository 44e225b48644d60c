import { Filter, type Sql } from '#database';
import { VISIBLE } from '../messages/visible.js';
import type { InboxKind } from '../notifications/notification.entity.js';
import type { InboxRow } from './inbox.view.js';

export interface InboxFilter {
  kinds?: InboxKind[];
  unread?: boolean;
}

/** Text is joined in as it stands, so what is hidden, erased or expired is gone from here too. */
export function findInbox(
  sql: Sql,
  recipient: string,
  { kinds, unread, afterSeq, limit, now }: InboxFilter & { afterSeq: number; limit: number; now: number },
): Promise<InboxRow[]> {
  const filter = new Filter(unread ? 'NOT i.read' : 'TRUE')
    .and('i.recipient = ? AND i.seq > ?', recipient, afterSeq)
    .and('i.kind = ANY(?)', kinds)
    .and('(i.expires_at IS NULL OR i.expires_at > ?)', now);
  return sql.query(
    `SELECT i.seq, i.kind, i.sender, i.created_at, i.read, i.topic_id, i.message_id, i.rendezvous_id, i.status,
       i.encrypted, i.expires_at,
       coalesce(i.mail, m.text, (SELECT purpose FROM agora.rendezvous WHERE id = i.rendezvous_id)) AS text
     FROM agora.inbox i
     LEFT JOIN LATERAL (SELECT visible, text FROM agora.messages WHERE seq = i.seq LIMIT 1) m ON true
     LEFT JOIN LATERAL (SELECT visible FROM agora.topics WHERE topic_id = i.topic_id LIMIT 1) t ON true
     WHERE ${filter.where} AND CASE
       WHEN i.kind IN ('mention', 'subscription') THEN ${VISIBLE} WHEN i.kind = 'fact' THEN t.visible ELSE true END
     ORDER BY i.seq LIMIT ${filter.bind(limit)}`,
    filter.values,
  );
}

/** Gives how many of the items are the recipient's. */
export async function markItemsRead(sql: Sql, recipient: string, seqs: number[]): Promise<number> {
  const rows = await sql.prepared(
    `UPDATE agora.inbox SET read = true WHERE recipient = $1 AND seq = ANY($2) RETURNING 1`,
    [recipient, seqs],
  );
  return rows.length;
}
