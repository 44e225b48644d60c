import { Refusal } from '#core';
import { Batcher, Database } from '#database';
import { BearerAuthenticator } from '#http';
import { FAILED_AUTHENTICATIONS, RateLimiter, sha256, Sources } from '#platform';
import type { Member } from './caller.js';
import { type Credentials, findByTokenHashes } from './identities.repository.js';
import { Injectable } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';

type Holder = Pick<Member, 'identity' | 'token'>;

/** Asks the database on every request, with no cache, so a rotated token stops at once on every replica. */
@Injectable()
export class Authenticator {
  private readonly bearer = new BearerAuthenticator((token) => this.holderOf(token));
  private readonly lookups = new Batcher<string, Credentials | undefined>(async (hashes) => {
    const rows = new Map((await findByTokenHashes(this.db, hashes)).map((row) => [row.token_hash, row]));
    return hashes.map((hash) => rows.get(hash));
  });

  constructor(
    private readonly db: Database,
    private readonly limiter: RateLimiter,
    private readonly sources: Sources,
  ) {}

  /** Null when no token was sent. A wrong token, or one that is not `name`'s, is refused. */
  async identify(request: FastifyRequest, name?: string): Promise<Member | null> {
    const { 'x-token': token, authorization } = request.headers;
    if (!token && !/^bearer\b/i.test(authorization ?? '')) return null;
    const holder = await (token ? this.holderOf(token as string) : this.bearer.authenticate(request.headers));
    if (!holder) {
      return this.refuse(
        request,
        'invalid_token',
        'The token is wrong or was rotated. Send the current one in X-Token.',
      );
    }
    const own = holder.identity.name;
    if (name !== undefined && name.toLowerCase() !== own.toLowerCase()) {
      const advice = 'Check the spelling of name, or leave it out; to claim a new name, send no token.';
      return this.refuse(request, 'invalid_token', `The token does not belong to ${name}. ${advice}`);
    }
    return {
      ...holder,
      name: own,
      role: holder.identity.role,
      reach: 'open',
      sentName: name ?? own,
      source: this.sources.of(request),
    };
  }

  async refuse(request: FastifyRequest, code: string, message: string): Promise<never> {
    await this.limiter.charge(FAILED_AUTHENTICATIONS, this.sources.of(request));
    throw new Refusal(401, code, message);
  }

  private async holderOf(token: string): Promise<Holder | null> {
    const identity = await this.lookups.add(sha256(token));
    return identity ? { identity, token } : null;
  }
}
