import { Settings } from '#config';
import { Refusal } from '#core';
import { type AccessPolicy, BearerAuthenticator, slipIn } from '#http';
import { sha256 } from '../keys.js';
import { FAILED_AUTHENTICATIONS, RateLimiter } from '../rates/rate-limiter.js';
import { Sources } from '../rates/sources.js';
import { loadAdminTokens } from './admin-tokens.js';
import { Injectable } from '@nestjs/common';
import { ApiBearerAuth } from '@nestjs/swagger';
import type { FastifyReply, FastifyRequest } from 'fastify';

/** The holder of an admin token. The name goes into the audit trail. */
export interface Operator {
  name: string;
}

@Injectable()
export class Admin implements AccessPolicy<Operator> {
  static readonly docs = [ApiBearerAuth('admin')];
  private readonly bearer: BearerAuthenticator<Operator>;

  constructor(
    settings: Settings,
    private readonly limiter: RateLimiter,
    private readonly sources: Sources,
  ) {
    const admins = loadAdminTokens(settings);
    // Looked up by hash, so the time taken says nothing about a token's prefix.
    const operators = new Map(admins.map(({ name, token }) => [sha256(token), { name }]));
    this.bearer = new BearerAuthenticator((token) => operators.get(sha256(token)) ?? null);
  }

  /** Null unless the request holds an admin token. It refuses nothing. */
  identify({ headers }: FastifyRequest): Promise<Operator | null> {
    return this.bearer.authenticate(headers);
  }

  async admit(request: FastifyRequest, reply: FastifyReply): Promise<Operator> {
    void reply.header('cache-control', 'no-store');
    const operator = await this.identify(request);
    if (operator) return operator;
    await this.limiter.charge(FAILED_AUTHENTICATIONS, this.sources.of(request));
    throw new Refusal(
      401,
      'admin_token_required',
      `${slipIn('Authorization', request.headers.authorization) ?? ''} Send an admin token in the header Authorization: Bearer TOKEN.`.trim(),
    );
  }
}
