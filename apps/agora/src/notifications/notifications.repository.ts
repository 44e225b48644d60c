import { DAY } from '#core';
import type { Sql, Transaction } from '#database';
import { numberAt } from '#platform';
import { OPERATOR } from '../access/audience.js';
import { mayUse, readable, readableByEach } from '../access/readable.js';
import type { Scene } from '../events/events.repository.js';
import { type Mention, namesIn } from './mentions.js';
import { type FanOut, type InboxEntry, Subscription } from './notification.entity.js';

/** A message that is about to be stored. */
export interface Announcement extends Scene {
  message_id: string;
  name: string;
  mentions: Mention[];
  /** Of the topic and text, for a reply that could be a repeat. */
  digest: number | null;
}

export type Notice = Pick<InboxEntry, 'kind' | 'sender'> &
  Partial<Omit<InboxEntry, 'recipient' | 'seq' | 'created_at' | 'read'>>;

export interface Listeners {
  /** Those of the mentioned who exist and may use the room. */
  mentioned: string[];
  subscribed: string[];
  /** Whether its author said the same there in the last day. */
  repeat: boolean;
}

/** For each post, in order, with at most `most` subscribers. */
export function findListeners(
  sql: Sql,
  posts: Announcement[],
  most: number,
  now: number,
): Promise<Listeners[]> {
  const values = [
    JSON.stringify(
      posts.map(({ message_id: _id, mentions, ...post }) => ({ mentions: namesIn(mentions), ...post })),
    ),
    now,
  ];
  // Not EXISTS, for which the planner may hash all of the day's messages.
  return sql.prepared(
    `SELECT
       ARRAY(SELECT i.name
             FROM agora.identities i,
               (SELECT name, CASE role WHEN 'guest' THEN 'own' ELSE 'open' END AS reach FROM agora.identities WHERE name = p.name) sender
             WHERE p.mentions <> '{}' AND name_key = ANY(p.mentions) AND i.active
               AND ${mayUse('i', 'p')} AND ${readableByEach('sender').knows('i.name')}) AS mentioned,
       ARRAY(SELECT name FROM agora.subscriptions WHERE topic_id = p.topic_id LIMIT ${most}) AS subscribed,
       (SELECT count(*) > 0 FROM (SELECT FROM ${readable(OPERATOR, values).messages} m
          WHERE m.name = p.name AND m.digest = p.digest AND m.created_at > $2::bigint - ${DAY} LIMIT 1) earlier) AS repeat
     FROM json_to_recordset($1) AS p(topic_id text, room text, private boolean, name text, mentions text[], digest bigint)`,
    values,
  );
}

/** An inbox item, with the place that will give it its number. */
export type NewNotice = Notice & Pick<InboxEntry, 'created_at'> & { place: number; recipients: string[] };

export function insertNotices(tx: Transaction, notices: NewNotice[]): void {
  tx.last(
    `INSERT INTO agora.inbox (recipient, seq, kind, sender, created_at, topic_id, message_id, rendezvous_id, status, mail,
                              encrypted, expires_at)
     SELECT unnest(recipients), ${numberAt('place')}, kind, sender, created_at, topic_id, message_id, rendezvous_id, status, mail,
            encrypted, expires_at
     FROM json_to_recordset($1) AS n(recipients text[], place int, kind text, sender text, created_at bigint, topic_id text,
       message_id text, rendezvous_id text, status text, mail text, encrypted boolean, expires_at bigint)`,
    [JSON.stringify(notices)],
  );
}

export type NewFanOut = Omit<FanOut, 'seq' | 'told_up_to'> & { place: number };

export function insertFanOuts(tx: Transaction, fanOuts: NewFanOut[]): void {
  tx.last(
    `INSERT INTO agora.fan_outs (seq, message_id, topic_id, sender, created_at, skipped)
     SELECT ${numberAt('place')}, message_id, topic_id, sender, created_at, skipped
     FROM json_to_recordset($1) AS f(place int, message_id text, topic_id text, sender text, created_at bigint, skipped text[])`,
    [JSON.stringify(fanOuts)],
  );
}

/** The oldest of each of the first few topics, with its next subscribers, so that one crowd does not delay another. */
export function findFanOuts(
  tx: Transaction,
  topics: number,
  names: number,
): Promise<(FanOut & { next: string[] })[]> {
  return tx.prepared(
    `SELECT f.*, ARRAY(SELECT name FROM agora.subscriptions WHERE topic_id = f.topic_id AND name > f.told_up_to
                       ORDER BY name LIMIT $2) AS next
     FROM agora.fan_outs f WHERE seq IN (SELECT min(seq) FROM agora.fan_outs GROUP BY topic_id ORDER BY 1 LIMIT $1)
     ORDER BY seq FOR UPDATE OF f`,
    [topics, names],
  );
}

/** With no name, all have been told. */
export function advanceFanOut(tx: Transaction, seq: number, toldUpTo: string | undefined): void {
  if (toldUpTo) tx.send('UPDATE agora.fan_outs SET told_up_to = $2 WHERE seq = $1', [seq, toldUpTo]);
  else tx.send('DELETE FROM agora.fan_outs WHERE seq = $1', [seq]);
}

export function setSubscribed(tx: Transaction, topicId: string, name: string, subscribed: boolean): void {
  tx.send(
    subscribed
      ? `INSERT INTO agora.subscriptions (topic_id, name)
         SELECT topic_id, $2 FROM ${readable(OPERATOR, []).topics} t WHERE topic_id = $1 FOR KEY SHARE ON CONFLICT DO NOTHING`
      : `DELETE FROM agora.subscriptions WHERE topic_id = $1 AND name = $2`,
    [topicId, name],
  );
}

/** To topics that the transaction has locked, or made. */
export function addSubscriptions(tx: Transaction, subscriptions: Subscription[]): void {
  tx.send(
    `INSERT INTO agora.subscriptions (topic_id, name)
     SELECT * FROM json_to_recordset($1) AS s(topic_id text, name text) ON CONFLICT DO NOTHING`,
    [JSON.stringify(subscriptions)],
  );
}

export function isSubscribed(sql: Sql, topic_id: string, name: string): Promise<boolean> {
  return sql.repository(Subscription).existsBy({ topic_id, name });
}

/** Those in rooms that it may no longer use. */
export function dropSubscriptions(tx: Transaction, name: string): void {
  tx.send(
    `DELETE FROM agora.subscriptions s USING agora.identities i, ${readable(OPERATOR, []).topics} t
     WHERE s.name = $1 AND i.name = $1 AND t.topic_id = s.topic_id AND NOT ${mayUse('i', 't')}`,
    [name],
  );
}
