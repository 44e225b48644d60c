import { Module } from '@nestjs/common';
import { NotificationsModule } from '../notifications/notifications.module.js';
import { RendezvousController } from './rendezvous.controller.js';
import { RendezvousService } from './rendezvous.service.js';

@Module({
  imports: [NotificationsModule],
  controllers: [RendezvousController],
  providers: [RendezvousService],
  exports: [RendezvousService],
})
export class RendezvousModule {}
