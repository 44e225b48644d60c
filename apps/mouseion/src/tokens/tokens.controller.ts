import { Operation, Principal, Public } from '#http';
import { Sources } from '#platform';
import { API } from '../common/common.view.js';
import type { Caller } from './caller.js';
import { FellowAccess } from './fellow.policy.js';
import { ConnectRequest, NoFields } from './token.requests.js';
import { type Grant, grantShape } from './token.view.js';
import { TokensService } from './tokens.service.js';
import { Body, Controller, Post, Req } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import { z } from 'zod';

@Controller(API)
export class TokensController {
  constructor(
    private readonly tokens: TokensService,
    private readonly sources: Sources,
  ) {}

  @Post('connect')
  @Operation("Trade a lease's secret for a short-lived access token", { access: Public, output: grantShape })
  connect(@Body() body: ConnectRequest, @Req() request: FastifyRequest): Promise<Grant> {
    return this.tokens.connect(body, this.sources.of(request));
  }

  @Post('renew')
  @Operation('Get another access token. The lease is not extended', { access: Public, output: grantShape })
  renew(@Body() body: ConnectRequest, @Req() request: FastifyRequest): Promise<Grant> {
    return this.tokens.connect(body, this.sources.of(request));
  }

  @Post('disconnect')
  @Operation('End this token, and go offline', {
    access: FellowAccess,
    output: z.object({ disconnected: z.literal(true) }),
  })
  async disconnect(@Principal() caller: Caller, @Body() _body: NoFields): Promise<{ disconnected: true }> {
    await this.tokens.disconnect(caller);
    return { disconnected: true };
  }
}
