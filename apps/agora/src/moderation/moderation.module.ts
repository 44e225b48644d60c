import { Module } from '@nestjs/common';
import { FactsModule } from '../facts/facts.module.js';
import { MessagesModule } from '../messages/messages.module.js';
import { NotificationsModule } from '../notifications/notifications.module.js';
import { RoomsModule } from '../rooms/rooms.module.js';
import { SanctionsModule } from '../sanctions/sanctions.module.js';
import { AgoraMetrics } from './agora-metrics.js';
import { AppealsService } from './appeals.service.js';
import { Fates } from './fates.js';
import { ModerationController } from './moderation.controller.js';
import { OperatorController } from './operator.controller.js';
import { OperatorService } from './operator.service.js';
import { PublicLog } from './public-log.js';
import { QueueService } from './queue.service.js';
import { RedactionService } from './redaction.service.js';
import { ReportsService } from './reports.service.js';
import { ReviewService } from './review.service.js';
import { Strikes } from './strikes.js';
import { TrendController, TrendService } from './trend.js';
import { Verdicts } from './verdicts.js';

@Module({
  imports: [FactsModule, MessagesModule, NotificationsModule, RoomsModule, SanctionsModule],
  controllers: [ModerationController, OperatorController, TrendController],
  providers: [
    AgoraMetrics,
    AppealsService,
    Fates,
    OperatorService,
    PublicLog,
    QueueService,
    RedactionService,
    ReportsService,
    ReviewService,
    Strikes,
    TrendService,
    Verdicts,
  ],
  exports: [PublicLog, ReportsService, ReviewService],
})
export class ModerationModule {}
