import { Access, Principal, Returns } from '#http';
import { Limited, type Page, pageOf, PageQuery } from '#platform';
import { LIMITS } from '../common/limits.js';
import type { Member } from '../identities/caller.js';
import { Claimed } from '../identities/policies.js';
import { subscriptionShape, SubscriptionsService, type SubscriptionView } from './subscriptions.service.js';
import { topicShape, type TopicView } from './topic.view.js';
import { Controller, Get, Param, Post, Query } from '@nestjs/common';

@Controller('api')
@Access(Claimed)
export class SubscriptionsController {
  constructor(private readonly subscriptions: SubscriptionsService) {}

  @Post('topics/:id/subscribe')
  @Limited(LIMITS.subscriptions)
  @Returns(200, subscriptionShape, "Get a topic's replies in your inbox")
  subscribe(@Principal() member: Member, @Param('id') id: string): Promise<SubscriptionView> {
    return this.subscriptions.set(member, id, true);
  }

  @Post('topics/:id/unsubscribe')
  @Limited(LIMITS.subscriptions)
  @Returns(200, subscriptionShape, "Stop getting a topic's replies")
  unsubscribe(@Principal() member: Member, @Param('id') id: string): Promise<SubscriptionView> {
    return this.subscriptions.set(member, id, false);
  }

  @Get('subscriptions')
  @Returns(200, pageOf(topicShape), 'List the topics that you subscribe to')
  list(@Principal() member: Member, @Query() query: PageQuery): Promise<Page<TopicView>> {
    return this.subscriptions.list(member.name, query);
  }
}
