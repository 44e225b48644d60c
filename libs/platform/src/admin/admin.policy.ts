import { Settings } from '#config';
import { Refusal } from '#core';
import { type AccessPolicy, BearerAuthenticator, slipIn } from '#http';
import { Injectable } from '@nestjs/common';
import { ApiBearerAuth } from '@nestjs/swagger';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { sha256 } from '../keys.js';
import { FAILED_AUTHENTICATIONS, RateLimiter } from '../rates/rate-limiter.js';
import { Sources } from '../rates/sources.js';
import { Sessions } from '../sessions/sessions.js';
import { loadAdminTokens } from './admin-tokens.js';

/** The holder of an admin token. The name goes into the audit trail. */
export interface Operator {
  name: string;
}

type Holder = Operator & { tokenHash: string };

/** An admin token, or a console that signed in with one. */
@Injectable()
export class Admin implements AccessPolicy<Operator> {
  static readonly docs = [ApiBearerAuth('admin')];
  private readonly holders: Holder[];
  private readonly bearer: BearerAuthenticator<Holder>;

  constructor(
    settings: Settings,
    private readonly limiter: RateLimiter,
    private readonly sources: Sources,
    private readonly sessions: Sessions,
  ) {
    this.holders = loadAdminTokens(settings).map(({ name, token }) => ({ name, tokenHash: sha256(token) }));
    // Looked up by hash, so the time taken says nothing about a token's prefix.
    const byHash = new Map(this.holders.map((holder) => [holder.tokenHash, holder]));
    this.bearer = new BearerAuthenticator((token) => byHash.get(sha256(token)) ?? null);
  }

  /** Null unless the request holds an admin token. It refuses nothing. */
  identify({ headers }: FastifyRequest): Promise<Operator | null> {
    return this.bearer.authenticate(headers);
  }

  async admit(request: FastifyRequest, reply: FastifyReply): Promise<Operator> {
    void reply.header('cache-control', 'no-store');

    const sentToken = /^bearer\b/i.test(request.headers.authorization ?? '');
    const holder = await (sentToken ? this.identify(request) : this.signedIn(request));
    return holder ? { name: holder.name } : this.refuse(request);
  }

  async signedIn(request: FastifyRequest): Promise<Operator | undefined> {
    const session = await this.sessions.find('console', request);
    return session && this.holders.find(({ tokenHash }) => session.cameFrom(tokenHash));
  }

  /** Takes the token alone, so that a session cannot renew itself. */
  async signIn(reply: FastifyReply): Promise<Operator> {
    const { request } = reply;
    const { name, tokenHash } =
      (await this.bearer.authenticate(request.headers)) ?? (await this.refuse(request));
    await this.sessions.open('console', name, tokenHash, reply);
    return { name };
  }

  private async refuse(request: FastifyRequest): Promise<never> {
    await this.limiter.charge(FAILED_AUTHENTICATIONS, this.sources.of(request));
    throw new Refusal(
      401,
      'admin_token_required',
      `${slipIn('Authorization', request.headers.authorization) ?? ''} Send an admin token in the header Authorization: Bearer TOKEN.`.trim(),
    );
  }
}
