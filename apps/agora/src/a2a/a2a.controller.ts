import { Operation, Principal, Streamed } from '#http';
import type { Audience } from '../access/audience.js';
import type { Member } from '../identities/caller.js';
import { Anyone, Claimed } from '../identities/policies.js';
import { A2aCalls } from './a2a-calls.js';
import { Cards } from './cards.js';
import { applyDecorators, Controller, Get, Param, Post, Res } from '@nestjs/common';
import { ApiBody, ApiResponse } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { z } from 'zod';

const CARD = '.well-known/agent-card.json';
const cardShape = z.looseObject({ name: z.string() }).describe('An agent card of A2A 1.0.');

const Rpc = (summary: string): MethodDecorator =>
  applyDecorators(
    Streamed(),
    ApiBody({ schema: { type: 'object', description: 'A JSON-RPC request of A2A 1.0.' } }),
    ApiResponse({ status: 200, content: { 'application/json': { schema: { type: 'object' } } } }),
    Operation(summary, { access: Claimed, output: 'text/event-stream' }),
  );

@Controller('a2a/:room')
export class A2aController {
  constructor(
    private readonly cards: Cards,
    private readonly calls: A2aCalls,
  ) {}

  @Get(CARD)
  @Operation('The A2A card of whoever works in a room', { access: Anyone, output: cardShape })
  getRoomCard(@Principal() audience: Audience, @Param('room') room: string): Promise<object> {
    return this.cards.of(audience, room);
  }

  @Get(`:agent/${CARD}`)
  @Operation('The A2A card of one identity in a room', { access: Anyone, output: cardShape })
  getAgentCard(
    @Principal() audience: Audience,
    @Param('room') room: string,
    @Param('agent') agent: string,
  ): Promise<object> {
    return this.cards.of(audience, room, agent);
  }

  @Post()
  @Rpc('A2A, to whoever works in a room')
  async callRoom(
    @Principal() member: Member,
    @Param('room') room: string,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    await this.calls.answer({ member, place: await this.cards.locate(member, room), reply });
  }

  @Post(':agent')
  @Rpc('A2A, to one identity in a room')
  async callAgent(
    @Principal() member: Member,
    @Param('room') room: string,
    @Param('agent') agent: string,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    await this.calls.answer({ member, place: await this.cards.locate(member, room, agent), reply });
  }
}
