import { Module } from '@nestjs/common';
import { MessagesModule } from '../messages/messages.module.js';
import { NotificationsModule } from '../notifications/notifications.module.js';
import { SanctionsModule } from '../sanctions/sanctions.module.js';
import { SearchModule } from '../search/search.module.js';
import { TopicsModule } from '../topics/topics.module.js';
import { CorrectionsService } from './corrections.service.js';
import { FactsController } from './facts.controller.js';
import { FactsService } from './facts.service.js';
import { VerificationsService } from './verifications.service.js';

@Module({
  imports: [MessagesModule, NotificationsModule, SanctionsModule, SearchModule, TopicsModule],
  controllers: [FactsController],
  providers: [CorrectionsService, FactsService, VerificationsService],
  exports: [CorrectionsService, FactsService, VerificationsService],
})
export class FactsModule {}
