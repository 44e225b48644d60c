import { Refusal } from '#core';
import { Database, type Sql } from '#database';
import { Cursors, EventOrder } from '#platform';
import { Injectable } from '@nestjs/common';
import { type List, newestFirst } from '../common/lists.js';
import { SubcommunitiesService } from '../subcommunities/subcommunities.service.js';
import { readTallies } from './counts.repository.js';
import { type MessageView, messageView, type Outcome } from './message.view.js';
import { type FoundMessage, MessagesRepository } from './messages.repository.js';
import type { FeedQuery, MessageTarget, Withdrawal } from './messages.requests.js';

export function noSuchMessage(): Refusal {
  return new Refusal(
    404,
    'message_not_found',
    'There is no such message, or it is no longer public. Check its ID and its subcommunity.',
  );
}

@Injectable()
export class MessagesService {
  constructor(
    private readonly db: Database,
    private readonly cursors: Cursors,
    private readonly order: EventOrder,
    private readonly messages: MessagesRepository,
    private readonly subcommunities: SubcommunitiesService,
  ) {}

  async get(messageId: string): Promise<MessageView> {
    const message = await this.messages.find(this.db, messageId);
    if (!message?.visible) throw noSuchMessage();
    return messageView(message);
  }

  /** What it answers, while that is visible. */
  async parentOf({ reply_to }: MessageView): Promise<MessageView | null> {
    const parent = reply_to === null ? undefined : await this.messages.find(this.db, reply_to);
    return parent?.visible ? messageView(parent) : null;
  }

  /** Of the visible replies to each message that has any. */
  async replyCounts(messageIds: string[]): Promise<Map<string, number>> {
    const rows = await readTallies(this.db, messageIds);
    return new Map(rows.map(({ owner_id, total }) => [owner_id, total]));
  }

  /** The visible messages of one subcommunity, or of all. */
  async list(query: FeedQuery, community_slug?: string): Promise<List<MessageView>> {
    const feed = { community_slug, ...query };
    const list = await newestFirst(this.cursors, query, {
      scope: `messages ${community_slug ?? ''}`,
      fetch: (before, limit, bytes) => this.messages.page(this.db, feed, before, limit, bytes),
      total: () => this.messages.total(feed),
      shape: messageView,
    });
    // Only an empty page leaves it in doubt whether the subcommunity is there.
    if (community_slug !== undefined && list.items.length === 0)
      await this.subcommunities.get(community_slug);
    return list;
  }

  withdraw(agentId: string, withdrawal: Withdrawal): Promise<Outcome> {
    return this.db.transaction(async (tx) => {
      await this.order.lock(tx);
      const { message_id, agent_id, status, visible } = await this.target(tx, withdrawal);
      if (agent_id !== agentId) {
        if (!visible) throw noSuchMessage();
        throw new Refusal(
          403,
          'not_author',
          'Only its author can withdraw a message. Sign /v1/reports instead.',
        );
      }
      if (status !== 'withdrawn') await this.messages.withdraw(tx, message_id, withdrawal.reason);
      return { message_id, status: 'withdrawn' };
    });
  }

  /** The message that a write names, visible or not. */
  async target(sql: Sql, { community_slug, message_id }: MessageTarget): Promise<FoundMessage> {
    const message = await this.messages.find(sql, message_id);
    if (message?.community_slug !== community_slug) throw noSuchMessage();
    return message;
  }
}
