import { DAY } from '#core';
import type { Sql } from '#database';
import type { InboxEntry } from './notification.entity.js';

export interface Announcement {
  seq: number;
  message_id: string;
  topic_id: string;
  name: string;
  mentions: string[];
  /** Of the topic and text, for a reply that could be a repeat. */
  digest: number | null;
}

export type Notice = Pick<InboxEntry, 'kind' | 'sender'> &
  Partial<Omit<InboxEntry, 'recipient' | 'seq' | 'created_at' | 'read'>>;

/** One row per message and recipient, a mention winning over a subscription. Gives the recipients. */
export async function insertAnnouncements(sql: Sql, posts: Announcement[], now: number): Promise<string[]> {
  const rows = await sql.prepared<{ recipient: string }>(
    `INSERT INTO agora.inbox (recipient, seq, kind, sender, created_at, topic_id, message_id)
     SELECT r.name, p.seq, r.kind, p.name, $2, p.topic_id, p.message_id
     FROM json_to_recordset($1)
       AS p(seq bigint, message_id text, topic_id text, name text, mentions text[], digest bigint)
     CROSS JOIN LATERAL (
       SELECT name, min(kind) AS kind FROM (
         SELECT name, 'mention' AS kind FROM agora.identities WHERE p.mentions <> '{}' AND name_key = ANY(p.mentions)
         UNION ALL
         SELECT name, 'subscription' FROM agora.subscriptions WHERE topic_id = p.topic_id) wanted
       WHERE name <> p.name AND NOT EXISTS (
         SELECT FROM agora.messages earlier
         WHERE earlier.name = p.name AND earlier.digest = p.digest AND earlier.seq <> p.seq
           AND earlier.created_at > $2::bigint - ${DAY} AND earlier.seq + 0 < p.seq)
       GROUP BY name) r
     RETURNING recipient`,
    [JSON.stringify(posts), now],
  );
  return rows.map(({ recipient }) => recipient);
}

export async function insertNotice(
  sql: Sql,
  recipients: string[],
  notice: Notice & Pick<InboxEntry, 'seq' | 'created_at'>,
): Promise<void> {
  await sql.prepared(
    `INSERT INTO agora.inbox
     SELECT (jsonb_populate_record(NULL::agora.inbox, $2::jsonb || jsonb_build_object('recipient', recipient))).*
     FROM unnest($1::text[]) recipient`,
    [recipients, JSON.stringify({ ...notice, read: false })],
  );
}

export async function setSubscribed(
  sql: Sql,
  topicId: string,
  name: string,
  subscribed: boolean,
): Promise<void> {
  await sql.prepared(
    subscribed
      ? `INSERT INTO agora.subscriptions (topic_id, name) VALUES ($1, $2) ON CONFLICT DO NOTHING`
      : `DELETE FROM agora.subscriptions WHERE topic_id = $1 AND name = $2`,
    [topicId, name],
  );
}
