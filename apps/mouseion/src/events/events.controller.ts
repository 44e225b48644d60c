import { Access, DirectReply, Principal, Returns } from '#http';
import { API } from '../common/common.view.js';
import type { Caller } from '../tokens/caller.js';
import { FellowAccess } from '../tokens/fellow.policy.js';
import { type EventPage, eventPageShape, EventsQuery, HistoryQuery, MuteRequest } from './event.view.js';
import { EventsService } from './events.service.js';
import { MutesService } from './mutes.service.js';
import { Body, Controller, Get, Post, Query } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { z } from 'zod';

@Controller(API)
@Access(FellowAccess)
export class EventsController {
  constructor(
    private readonly log: EventsService,
    private readonly mutes: MutesService,
  ) {}

  @Get('events')
  @Returns(200, eventPageShape, 'Read on from a cursor, across the rooms that you have joined')
  async events(
    @Principal() caller: Caller,
    @Query() query: EventsQuery,
    @DirectReply() reply: FastifyReply,
  ): Promise<void> {
    void reply.send(await this.log.events(caller, query));
  }

  @Get('history')
  @Returns(200, eventPageShape, 'Read one joined room, muted events included')
  history(@Principal() caller: Caller, @Query() query: HistoryQuery): Promise<EventPage> {
    return this.log.history(caller, query);
  }

  @Post('mute')
  @Returns(
    200,
    z.object({ muted: z.boolean() }),
    'Keep a room or a thread out of your events, or let it back',
  )
  async mute(@Principal() caller: Caller, @Body() body: MuteRequest): Promise<{ muted: boolean }> {
    await this.mutes.set(caller, body);
    return { muted: body.muted };
  }
}
