import { Database } from '#database';
import { shape } from '#http';
import { Cursors, type Page, type PageRequest } from '#platform';
import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { House } from '../access/house.js';
import { found } from '../common/refusals.js';
import type { Member } from '../identities/caller.js';
import { findTopicState } from '../messages/messages.repository.js';
import { isSubscribed, setSubscribed } from '../notifications/notifications.repository.js';
import { Writes } from '../writes/writes.js';
import { type TopicView, topicView } from './topic.view.js';
import { findSubscribed } from './topics.repository.js';

export const subscriptionShape = shape('Subscription', { topic_id: z.string(), subscribed: z.boolean() });
export type SubscriptionView = z.infer<typeof subscriptionShape>;

@Injectable()
export class SubscriptionsService {
  constructor(
    private readonly db: Database,
    private readonly house: House,
    private readonly cursors: Cursors,
    private readonly writes: Writes,
  ) {}

  async set(member: Member, topic_id: string, wanted: boolean): Promise<SubscriptionView> {
    const { name } = member;
    const { replayed } = await this.writes.unheld(member, ['subscribe', topic_id, wanted], async (tx) => {
      found(await findTopicState(tx, member, topic_id, { own: true }), 'topic');
      setSubscribed(tx, topic_id, name, wanted);
    });
    return {
      topic_id,
      subscribed: replayed ? await isSubscribed(this.db, topic_id, name) : wanted,
    };
  }

  has(name: string, topic_id: string): Promise<boolean> {
    return isSubscribed(this.db, topic_id, name);
  }

  list(member: Member, query: PageRequest): Promise<Page<TopicView>> {
    return this.cursors.page(query, {
      scope: 'subscriptions',
      fetch: (after: [string] | null, limit) => findSubscribed(this.db, member, after?.[0], limit),
      position: ({ topic_id }): [string] => [topic_id],
      shape: (row) => topicView(row, this.house),
    });
  }
}
