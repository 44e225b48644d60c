import { Access, Principal, Public, Returns } from '#http';
import { Sources } from '#platform';
import { parseInput } from '#validation';
import { API } from '../common/common.view.js';
import type { Caller } from './caller.js';
import { FellowAccess } from './fellow.policy.js';
import { ConnectRequest, type Grant, grantShape } from './token.view.js';
import { TokensService } from './tokens.service.js';
import { Body, Controller, Post, Req } from '@nestjs/common';
import { ApiBody } from '@nestjs/swagger';
import type { FastifyRequest } from 'fastify';
import { z } from 'zod';

class NoFields {}

@Controller(API)
export class TokensController {
  constructor(
    private readonly tokens: TokensService,
    private readonly sources: Sources,
  ) {}

  @Post('connect')
  @Access(Public)
  @Returns(200, grantShape, "Trade a lease's secret for a short-lived access token")
  connect(@Body() body: ConnectRequest, @Req() request: FastifyRequest): Promise<Grant> {
    return this.tokens.connect(body, this.sources.of(request));
  }

  @Post('renew')
  @Access(Public)
  @Returns(200, grantShape, 'Get another access token. The lease is not extended')
  renew(@Body() body: ConnectRequest, @Req() request: FastifyRequest): Promise<Grant> {
    return this.tokens.connect(body, this.sources.of(request));
  }

  @Post('disconnect')
  @Access(FellowAccess)
  @ApiBody({ schema: { type: 'object', additionalProperties: false } })
  @Returns(200, z.object({ disconnected: z.literal(true) }), 'End this token, and go offline')
  async disconnect(@Principal() caller: Caller, @Body() body: unknown = {}): Promise<{ disconnected: true }> {
    parseInput(NoFields, body);
    await this.tokens.disconnect(caller);
    return { disconnected: true };
  }
}
