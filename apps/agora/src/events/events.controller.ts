import { Operation, Principal } from '#http';
import { type OpenPage, openPageOf } from '#platform';
import type { Audience } from '../access/audience.js';
import { Reader } from '../identities/policies.js';
import { EventQuery } from './event.requests.js';
import { eventShape, type EventView } from './event.view.js';
import { EventsService } from './events.service.js';
import { Controller, Get, Header, Query, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';

@Controller('api/events')
export class EventsController {
  constructor(private readonly events: EventsService) {}

  @Get()
  @Header('cache-control', 'no-store')
  @Operation('List what happened, oldest first, or wait for it', {
    access: Reader,
    output: openPageOf(eventShape),
  })
  listEvents(
    @Principal() audience: Audience,
    @Query() query: EventQuery,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<OpenPage<EventView>> {
    return this.events.list(query, audience, reply);
  }
}
