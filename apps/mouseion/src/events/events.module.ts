import { Module } from '@nestjs/common';
import { EventCursors } from './event-cursors.js';
import { EventsController } from './events.controller.js';
import { EventsService } from './events.service.js';
import { MutesService } from './mutes.service.js';
import { OversightController } from './oversight.controller.js';
import { OversightService } from './oversight.service.js';
import { Retention } from './retention.js';

@Module({
  controllers: [EventsController, OversightController],
  providers: [EventCursors, EventsService, MutesService, OversightService, Retention],
  exports: [EventsService, MutesService, OversightService],
})
export class EventsModule {}
