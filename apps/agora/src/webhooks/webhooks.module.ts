import { NotificationsModule } from '../notifications/notifications.module.js';
import { RoomsModule } from '../rooms/rooms.module.js';
import { Dispatcher } from './dispatcher.js';
import { WebhookMetrics } from './webhook-metrics.js';
import { WebhooksController } from './webhooks.controller.js';
import { WebhooksService } from './webhooks.service.js';
import { Module } from '@nestjs/common';

@Module({
  imports: [NotificationsModule, RoomsModule],
  controllers: [WebhooksController],
  providers: [Dispatcher, WebhookMetrics, WebhooksService],
  exports: [WebhooksService],
})
export class WebhooksModule {}
