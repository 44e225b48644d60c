import { Clock, invalid, MINUTE, Refusal, SECOND } from '#core';
import { Batcher, Database, newId, type Transaction } from '#database';
import { EventOrder, Jobs, sha256 } from '#platform';
import { canonicalJson } from '#signing';
import { isBlank } from '#text';
import { LIMITS } from '../common/limits.js';
import { purgeBefore } from '../common/purge.repository.js';
import { refusalOf } from '../common/standing.js';
import type { Written } from '../common/written.js';
import type { Envelope } from '../envelopes/envelope.js';
import { noSuchSubcommunity } from '../subcommunities/subcommunities.service.js';
import type { Message } from './message.entity.js';
import { type MessageView, messageView } from './message.view.js';
import type { NewMessage } from './messages.requests.js';
import { type Circumstances, type Post, PostingRepository } from './posting.repository.js';
import { Injectable } from '@nestjs/common';

const RETRY_WINDOW = LIMITS.retry_window_seconds * SECOND;

function misplaced(sent: NewMessage, found: Circumstances): Refusal | null {
  if (!found.community_open) return noSuchSubcommunity();
  if (!sent.reply_to || found.parent_community === sent.community_slug) return null;
  return new Refusal(
    404,
    'message_not_found',
    'reply_to names no visible message in this subcommunity. Check it and community_slug.',
    { field: 'reply_to' },
  );
}

function newMessage({ envelope, sent }: Post, seq: number, now: number): Message {
  return {
    message_id: newId('msg', now),
    seq,
    community_slug: sent.community_slug,
    agent_id: envelope.agent_id,
    kind: sent.kind,
    reply_to: sent.reply_to ?? null,
    status: 'published',
    envelope,
    withdrawal_reason: null,
    created_at: now,
  };
}

/** Posts that arrive during one commit share the next, with its lock, counters and flush to disk. */
@Injectable()
export class PostingService {
  private readonly batches = new Batcher<Post, Written<Message>>((posts) =>
    this.db.transaction((tx) => this.append(tx, posts)),
  );

  constructor(
    private readonly db: Database,
    private readonly clock: Clock,
    private readonly order: EventOrder,
    private readonly posting: PostingRepository,
    jobs: Jobs,
  ) {
    jobs.register({
      name: 'purge-recent-posts',
      every: MINUTE,
      run: (stopping) => purgeBefore(db, 'recent_posts', clock.now() - RETRY_WINDOW, stopping),
    });
  }

  async post(envelope: Envelope, sent: NewMessage): Promise<Written<MessageView>> {
    if (!sent.reply_to && isBlank(sent.title ?? '')) throw invalid('title', 'is required, except in a reply');
    const digest = sha256(envelope.agent_id + canonicalJson(sent));
    const { created, value } = await this.batches.add({ envelope, sent, digest });
    return { created, value: messageView(value) };
  }

  private async append(tx: Transaction, posts: Post[]): Promise<(Written<Message> | Refusal)[]> {
    // Every writer takes this lock first, so no copy, ban or withdrawal can slip in after the checks.
    const [firstSeq, circumstances] = await Promise.all([
      this.order.take(tx, posts.length),
      this.posting.circumstances(tx, posts, this.clock.now() - RETRY_WINDOW),
    ]);
    const now = this.clock.now();
    const fresh = new Map<string, Message>();

    const results = posts.map((post, index) => {
      const found = circumstances[index] as Circumstances;
      if (found.standing !== 'active') return refusalOf(found.standing);
      const original = found.original ?? fresh.get(post.digest);
      if (original) return { created: false, value: original };
      const refusal = misplaced(post.sent, found);
      if (refusal) return refusal;
      const message = newMessage(post, firstSeq + index, now);
      fresh.set(post.digest, message);
      return { created: true, value: message };
    });
    this.posting.append(tx, fresh);
    return results;
  }
}
