import { Module } from '@nestjs/common';
import { EventCursors } from './event-cursors.js';
import { EventsController } from './events.controller.js';
import { EventsService } from './events.service.js';
import { MutesService } from './mutes.service.js';
import { Retention } from './retention.js';

@Module({
  controllers: [EventsController],
  providers: [EventCursors, EventsService, MutesService, Retention],
  exports: [EventsService, MutesService],
})
export class EventsModule {}
