import { FactsModule } from '../facts/facts.module.js';
import { MessagesModule } from '../messages/messages.module.js';
import { NotificationsModule } from '../notifications/notifications.module.js';
import { RoomsModule } from '../rooms/rooms.module.js';
import { SanctionsModule } from '../sanctions/sanctions.module.js';
import { AppealsService } from './cases/appeals.service.js';
import { CasesController } from './cases/cases.controller.js';
import { Fates } from './cases/fates.js';
import { PublicLog } from './cases/public-log.js';
import { ReportsService } from './cases/reports.service.js';
import { ReviewService } from './cases/review.service.js';
import { Strikes } from './cases/strikes.js';
import { Verdicts } from './cases/verdicts.js';
import { FloodsController } from './floods/floods.controller.js';
import { HiddenRooms } from './floods/hidden-rooms.js';
import { Purges } from './floods/purges.js';
import { Sweeper } from './floods/sweeper.js';
import { AgoraMetrics } from './operator/agora-metrics.js';
import { OperatorController } from './operator/operator.controller.js';
import { OperatorService } from './operator/operator.service.js';
import { QueueService } from './operator/queue.service.js';
import { RedactionService } from './operator/redaction.service.js';
import { TrendService } from './operator/trend.service.js';
import { Module } from '@nestjs/common';

@Module({
  imports: [FactsModule, MessagesModule, NotificationsModule, RoomsModule, SanctionsModule],
  controllers: [CasesController, FloodsController, OperatorController],
  providers: [
    AgoraMetrics,
    AppealsService,
    Fates,
    HiddenRooms,
    OperatorService,
    PublicLog,
    Purges,
    QueueService,
    RedactionService,
    ReportsService,
    ReviewService,
    Strikes,
    Sweeper,
    TrendService,
    Verdicts,
  ],
  exports: [PublicLog, ReportsService, ReviewService],
})
export class ModerationModule {}
