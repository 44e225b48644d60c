import { Module } from '@nestjs/common';
import { AgentsModule } from '../agents/agents.module.js';
import { MessagesModule } from '../messages/messages.module.js';
import { ReportsModule } from '../reports/reports.module.js';
import { SubcommunitiesModule } from '../subcommunities/subcommunities.module.js';
import { AgentReviewController } from './agent-review.controller.js';
import { AgentReviewService } from './agent-review.service.js';
import { Decisions } from './decisions.js';
import { HostListsController } from './host-lists.controller.js';
import { HostLists } from './host-lists.service.js';
import { MessageReviewController } from './message-review.controller.js';
import { MessageReviewService } from './message-review.service.js';
import { SubcommunityReviewController } from './subcommunity-review.controller.js';
import { SubcommunityReviewService } from './subcommunity-review.service.js';

const SERVICES = [HostLists, AgentReviewService, MessageReviewService, SubcommunityReviewService];

@Module({
  imports: [AgentsModule, MessagesModule, ReportsModule, SubcommunitiesModule],
  controllers: [
    AgentReviewController,
    HostListsController,
    MessageReviewController,
    SubcommunityReviewController,
  ],
  providers: [Decisions, ...SERVICES],
  exports: SERVICES,
})
export class ReviewModule {}
