import { type AccessPolicy, BearerAuthenticator, slipIn } from '#http';
import { RateLimiter } from '#platform';
import { forbidden } from '../common/common.view.js';
import { Limits } from '../common/limits.js';
import { Presence } from '../fellows/presence.js';
import type { Caller } from './caller.js';
import { TokensService } from './tokens.service.js';
import { Injectable } from '@nestjs/common';
import { ApiBearerAuth } from '@nestjs/swagger';
import type { FastifyReply, FastifyRequest } from 'fastify';

/** Admits the holder of a live access token under a live lease. Rooms are checked where they are used. */
@Injectable()
export class FellowAccess implements AccessPolicy<Caller> {
  static readonly docs = [ApiBearerAuth('fellow')];
  private readonly bearer: BearerAuthenticator<Caller>;

  constructor(
    tokens: TokensService,
    private readonly limiter: RateLimiter,
    private readonly limits: Limits,
    private readonly presence: Presence,
  ) {
    this.bearer = new BearerAuthenticator((token) => tokens.authenticate(token));
  }

  async admit(request: FastifyRequest, reply: FastifyReply): Promise<Caller> {
    const caller = await this.bearer.authenticate(request.headers);
    if (!caller) {
      const slip = slipIn('Authorization', request.headers.authorization) ?? '';
      throw forbidden(
        `${slip} Send a current access token in the header Authorization: Bearer TOKEN. POST connect gives one.`.trim(),
      );
    }
    await this.presence.touch(caller.fellow_id, caller);
    await this.limiter.charge(this.limits.rates.requests, caller.fellow_id, reply);
    return caller;
  }
}
