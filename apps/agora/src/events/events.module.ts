import { EventLog } from './event-log.js';
import { EventsController } from './events.controller.js';
import { EventsService } from './events.service.js';
import { Global, Module } from '@nestjs/common';

@Global()
@Module({ controllers: [EventsController], providers: [EventLog, EventsService], exports: [EventLog] })
export class EventsModule {}
