import { Refusal } from '#core';
import { Batcher, Database } from '#database';
import { BearerAuthenticator, slipIn } from '#http';
import { FAILED_AUTHENTICATIONS, RateLimiter, Sessions, sha256, Sources } from '#platform';
import { Injectable } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import { House } from '../access/house.js';
import { deactivated, privateServer } from '../common/refusals.js';
import { type Member, reachOf } from './caller.js';
import { type Credentials, findByTokenHashes, findIdentity } from './identities.repository.js';

type Holder = Pick<Member, 'identity' | 'token' | 'session'>;

/** Asks the database on every request, with no cache, so a rotated token stops at once on every replica. */
@Injectable()
export class Authenticator {
  /** What `peek` has found, for the `identify` that follows it. */
  private readonly peeked = new WeakMap<object, Holder | null>();
  private readonly bearer = new BearerAuthenticator((token) => this.holderOf(token));
  private readonly lookups = new Batcher<string, Credentials | undefined>(async (hashes) => {
    const rows = new Map((await findByTokenHashes(this.db, hashes)).map((row) => [row.token_hash, row]));
    return hashes.map((hash) => rows.get(hash));
  });

  constructor(
    private readonly db: Database,
    private readonly house: House,
    private readonly limiter: RateLimiter,
    private readonly sources: Sources,
    private readonly sessions: Sessions,
  ) {}

  /** The name behind a good token, if one was sent. It refuses nothing. */
  async peek(request: FastifyRequest): Promise<string | undefined> {
    const holder = await this.holderIn(request);
    if (holder !== undefined) this.peeked.set(request, holder);
    return holder?.identity.active ? holder.identity.name : undefined;
  }

  /** As `identifyIfSent`, but a private server admits nobody without a token. */
  async identify(request: FastifyRequest, name?: string): Promise<Member | null> {
    const member = await this.identifyIfSent(request, name);
    if (!member && this.house.rules.mode === 'private') throw privateServer();
    return member;
  }

  /** Null when no token was sent. A wrong token, or one that is not `name`'s, is refused. */
  async identifyIfSent(request: FastifyRequest, name?: string): Promise<Member | null> {
    const holder = this.peeked.has(request) ? this.peeked.get(request) : await this.holderIn(request);
    this.peeked.delete(request);
    if (holder === undefined) return null;
    if (!holder) {
      const { 'x-token': token, authorization } = request.headers;
      const slip = token ? slipIn('X-Token', token as string) : slipIn('Authorization', authorization);
      const advice = `Send the current one in ${token ? 'X-Token' : 'Authorization: Bearer TOKEN'}.`;
      return this.refuse(
        request,
        'invalid_token',
        `${slip ?? 'The token is wrong or was rotated.'} ${advice}`,
      );
    }
    const own = holder.identity.name;
    if (!holder.identity.active) throw deactivated(own);
    if (name !== undefined && name.toLowerCase() !== own.toLowerCase()) {
      const advice = 'Check the spelling of name, or leave it out; to claim a new name, send no token.';
      return this.refuse(request, 'invalid_token', `The token does not belong to ${name}. ${advice}`);
    }
    return {
      name: own,
      role: holder.identity.role,
      reach: reachOf(holder.identity.role, this.house.rules.mode),
      sentName: name ?? own,
      source: this.sources.of(request),
      ...holder,
    };
  }

  async refuse(request: FastifyRequest, code: string, message: string): Promise<never> {
    await this.limiter.charge(FAILED_AUTHENTICATIONS, this.sources.of(request));
    throw new Refusal(401, code, message);
  }

  /** Undefined when no token was sent, and null when it is nobody's. A token goes before a cookie. */
  private async holderIn(request: FastifyRequest): Promise<Holder | null | undefined> {
    const { 'x-token': token, authorization, cookie } = request.headers;
    if (token) return this.holderOf(token as string);
    if (/^bearer\b/i.test(authorization ?? '')) return this.bearer.authenticate(request.headers);
    return cookie ? this.signedIn(request) : undefined;
  }

  /** A cookie whose session has ended is as none, since a browser sends it unasked. */
  private async signedIn(request: FastifyRequest): Promise<Holder | undefined> {
    const session = await this.sessions.find('person', request);
    const identity = session && (await findIdentity(this.db, session.name));
    return identity && session.cameFrom(identity.token_hash)
      ? { identity, session: session.hash }
      : undefined;
  }

  async holderOf(token: string): Promise<Holder | null> {
    const identity = await this.lookups.add(sha256(token));
    return identity ? { identity, token } : null;
  }
}
