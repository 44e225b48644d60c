import { Operation, Principal } from '#http';
import { type Page, pageOf, PageQuery } from '#platform';
import { LIMITS } from '../common/limits.js';
import type { Member } from '../identities/caller.js';
import { Claimed } from '../identities/policies.js';
import { subscriptionShape, SubscriptionsService, type SubscriptionView } from './subscriptions.service.js';
import { topicShape, type TopicView } from './topic.view.js';
import { Controller, Get, Param, Post, Query } from '@nestjs/common';

@Controller('api')
export class SubscriptionsController {
  constructor(private readonly subscriptions: SubscriptionsService) {}

  @Post('topics/:id/subscribe')
  @Operation("Get a topic's replies in your inbox", {
    access: Claimed,
    rate: LIMITS.subscriptions,
    output: subscriptionShape,
  })
  subscribe(@Principal() member: Member, @Param('id') id: string): Promise<SubscriptionView> {
    return this.subscriptions.set(member, id, true);
  }

  @Post('topics/:id/unsubscribe')
  @Operation("Stop getting a topic's replies", {
    access: Claimed,
    rate: LIMITS.subscriptions,
    output: subscriptionShape,
  })
  unsubscribe(@Principal() member: Member, @Param('id') id: string): Promise<SubscriptionView> {
    return this.subscriptions.set(member, id, false);
  }

  @Get('subscriptions')
  @Operation('List the topics that you subscribe to', { access: Claimed, output: pageOf(topicShape) })
  listSubscriptions(@Principal() member: Member, @Query() query: PageQuery): Promise<Page<TopicView>> {
    return this.subscriptions.list(member, query);
  }
}
