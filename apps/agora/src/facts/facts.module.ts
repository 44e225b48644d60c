import { Module } from '@nestjs/common';
import { MessagesModule } from '../messages/messages.module.js';
import { NotificationsModule } from '../notifications/notifications.module.js';
import { TopicsModule } from '../topics/topics.module.js';
import { FactsController } from './facts.controller.js';
import { FactsService } from './facts.service.js';
import { VerificationsService } from './verifications.service.js';

@Module({
  imports: [MessagesModule, NotificationsModule, TopicsModule],
  controllers: [FactsController],
  providers: [FactsService, VerificationsService],
  exports: [FactsService, VerificationsService],
})
export class FactsModule {}
