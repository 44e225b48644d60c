import { MessagesModule } from '../messages/messages.module.js';
import { RoomsModule } from '../rooms/rooms.module.js';
import { SanctionsModule } from '../sanctions/sanctions.module.js';
import { ExportController } from './export.controller.js';
import { ExportService } from './export.service.js';
import { RepliesService } from './replies.service.js';
import { SubscriptionsController } from './subscriptions.controller.js';
import { SubscriptionsService } from './subscriptions.service.js';
import { TopicOpener } from './topic-opener.js';
import { TopicStore } from './topic-store.js';
import { TopicsController } from './topics.controller.js';
import { TopicsService } from './topics.service.js';
import { Module } from '@nestjs/common';

const SERVICES = [
  ExportService,
  RepliesService,
  SubscriptionsService,
  TopicOpener,
  TopicsService,
  TopicStore,
];

@Module({
  imports: [MessagesModule, RoomsModule, SanctionsModule],
  controllers: [ExportController, SubscriptionsController, TopicsController],
  providers: SERVICES,
  exports: SERVICES,
})
export class TopicsModule {}
