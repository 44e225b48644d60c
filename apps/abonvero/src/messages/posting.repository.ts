import type { Transaction } from '#database';
import { Injectable } from '@nestjs/common';
import { STANDING, type Standing } from '../common/standing.js';
import type { Envelope } from '../envelopes/envelope.js';
import type { Message } from './message.entity.js';
import type { NewMessage } from './messages.requests.js';
import { COUNT_CHANGED } from './counts.repository.js';

export interface Post {
  envelope: Envelope;
  sent: NewMessage;
  digest: string;
}

/** What decides whether a post is stored. */
export interface Circumstances {
  standing: Standing;
  community_open: boolean | null;
  parent_community: string | null;
  /** The message that this post repeats. */
  original: Message | null;
}

/** The two statements of a batch of posts. */
@Injectable()
export class PostingRepository {
  /** One row for each post, in order. */
  circumstances(tx: Transaction, posts: Post[], retriesSince: number): Promise<Circumstances[]> {
    // Subqueries, not joins, so that each stays one probe of a primary key. Planned for each batch, since a plan
    // kept from a quiet hour, when recent_posts is empty, would scan that table all through a burst.
    return tx.query(
      `SELECT
         (SELECT ${STANDING} FROM abonvero.agents a WHERE a.agent_id = post.agent_id) AS standing,
         (SELECT NOT hidden FROM abonvero.subcommunities WHERE slug = post.slug) AS community_open,
         (SELECT CASE WHEN status = 'published' THEN community_slug END FROM abonvero.messages
          WHERE message_id = post.reply_to) AS parent_community,
         (SELECT to_json(m) FROM abonvero.messages m WHERE m.status <> 'withdrawn' AND m.message_id =
           (SELECT CASE WHEN created_at >= $5 THEN message_id END FROM abonvero.recent_posts
            WHERE digest = post.digest)) AS original
       FROM unnest($1::text[], $2::text[], $3::text[], $4::text[])
         WITH ORDINALITY AS post(agent_id, slug, reply_to, digest, place)
       ORDER BY place`,
      [
        posts.map(({ envelope }) => envelope.agent_id),
        posts.map(({ sent }) => sent.community_slug),
        posts.map(({ sent }) => sent.reply_to ?? null),
        posts.map(({ digest }) => digest),
        retriesSince,
      ],
    );
  }

  /** Stores messages, by their digests, with their counts. */
  append(tx: Transaction, messages: Map<string, Message>): void {
    if (messages.size === 0) return;
    tx.send(
      `WITH sent AS (
         SELECT * FROM json_to_recordset($1) AS sent(digest text, message_id text, seq bigint,
           community_slug text, agent_id text, kind text, reply_to text, envelope json, created_at bigint)),
       remembered AS (
         INSERT INTO abonvero.recent_posts (digest, message_id, created_at)
         SELECT digest, message_id, created_at FROM sent
         ON CONFLICT (digest) DO UPDATE SET message_id = excluded.message_id, created_at = excluded.created_at),
       changed AS (
         INSERT INTO abonvero.messages
           (message_id, seq, community_slug, agent_id, kind, reply_to, status, envelope, created_at)
         SELECT message_id, seq, community_slug, agent_id, kind, reply_to, 'published', envelope, created_at
         FROM sent RETURNING community_slug, kind, agent_id, reply_to, 1 AS change)
       ${COUNT_CHANGED}`,
      [JSON.stringify([...messages].map(([digest, message]) => ({ digest, ...message })))],
    );
  }
}
