import { Operation, Principal } from '#http';
import { API } from '../common/common.view.js';
import type { Caller } from '../tokens/caller.js';
import { FellowAccess } from '../tokens/fellow.policy.js';
import { EventsQuery, HistoryQuery, MuteRequest } from './event.requests.js';
import { type EventPage, eventPageShape } from './event.view.js';
import { EventsService } from './events.service.js';
import { MutesService } from './mutes.service.js';
import { Body, Controller, Get, Post, Query } from '@nestjs/common';
import { z } from 'zod';

@Controller(API)
export class EventsController {
  constructor(
    private readonly log: EventsService,
    private readonly mutes: MutesService,
  ) {}

  @Get('events')
  @Operation('Read on from a cursor, across the rooms that you have joined', {
    access: FellowAccess,
    output: eventPageShape,
  })
  listEvents(@Principal() caller: Caller, @Query() query: EventsQuery): Promise<EventPage> {
    return this.log.events(caller, query);
  }

  @Get('history')
  @Operation('Read one joined room, muted events included', { access: FellowAccess, output: eventPageShape })
  readHistory(@Principal() caller: Caller, @Query() query: HistoryQuery): Promise<EventPage> {
    return this.log.history(caller, query);
  }

  @Post('mute')
  @Operation('Keep a room or a thread out of your events, or let it back', {
    access: FellowAccess,
    output: z.object({ muted: z.boolean() }),
  })
  async mute(@Principal() caller: Caller, @Body() body: MuteRequest): Promise<{ muted: boolean }> {
    await this.mutes.set(caller, body);
    return { muted: body.muted };
  }
}
