import { invalid } from '#core';
import { Database } from '#database';
import type { AccessPolicy } from '#http';
import { networkOf, RateLimiter, Sources } from '#platform';
import { isRecord } from '#validation';
import { ANONYMOUS, type Audience } from '../access/audience.js';
import { House } from '../access/house.js';
import { NAME } from '../common/fields.js';
import { LIMITS } from '../common/limits.js';
import { inviteRequired, privateServer } from '../common/refusals.js';
import { Authenticator } from './authenticator.js';
import type { Caller, Member } from './caller.js';
import { findIdentity } from './identities.repository.js';
import { Injectable } from '@nestjs/common';
import { ApiHeader, ApiQuery, ApiSecurity } from '@nestjs/swagger';
import { matches } from 'class-validator';
import type { FastifyReply, FastifyRequest } from 'fastify';

const IDEMPOTENCY_KEY = /^[ -~]{1,255}$/;

export function checkIdempotencyKey(key: unknown, field: string): string | undefined {
  if (key === undefined || (typeof key === 'string' && IDEMPOTENCY_KEY.test(key))) return key;
  throw invalid(field, 'must be 1 to 255 printable ASCII characters');
}

const TOKEN_REQUIRED =
  'Send your token in the X-Token header. To get one, claim a name with POST /api/identities.';
const OPTIONAL_TOKEN = [ApiSecurity('token'), ApiSecurity({})];
const NAME_DOC = ApiQuery({
  name: 'name',
  required: false,
  type: String,
  description: 'Yours. A body may hold it instead.',
});
const KEY_DOC = ApiHeader({
  name: 'Idempotency-Key',
  required: false,
  description: 'Makes a write safe to retry. A replay has the header Idempotent-Replayed: true.',
});

/** Lifts the caller's name out of the path, query and body, so that no request class needs the field. */
function takeName(request: FastifyRequest): string | undefined {
  const names = [(request.params as { name?: string }).name];
  for (const place of [request.query, request.body]) {
    if (!isRecord(place) || place.name === undefined) continue;
    names.push((place.name ?? undefined) as string | undefined);
    delete place.name;
  }
  const given = names.filter((name) => name !== undefined);
  if (!given.every((name) => matches(name, NAME.pattern))) throw invalid('name', NAME.message);
  if (new Set(given.map((name) => name.toLowerCase())).size > 1) {
    throw invalid('name', 'differs between the path, query and body; send it once');
  }
  return given.at(-1);
}

function retrying(
  { headers }: FastifyRequest,
  reply: FastifyReply,
): Pick<Caller, 'idempotencyKey' | 'onReplay'> {
  return {
    idempotencyKey: checkIdempotencyKey(headers['idempotency-key'], 'Idempotency-Key'),
    onReplay: () => void reply.header('idempotent-replayed', 'true'),
  };
}

export const passerBy = (request: FastifyRequest): Audience => ({
  ...ANONYMOUS,
  network: networkOf(request),
});

/** Anyone. A token, if sent, must be good. For routes where `name` is a filter and not the caller. */
@Injectable()
export class Anyone implements AccessPolicy<Audience> {
  static readonly docs = OPTIONAL_TOKEN;

  constructor(private readonly authenticator: Authenticator) {}

  async admit(request: FastifyRequest): Promise<Audience> {
    return (await this.authenticator.identify(request)) ?? passerBy(request);
  }
}

/** Anyone; but a reader who gives a name must prove it. */
@Injectable()
export class Reader implements AccessPolicy<Audience> {
  static readonly docs = OPTIONAL_TOKEN;

  constructor(private readonly authenticator: Authenticator) {}

  async admit(request: FastifyRequest): Promise<Audience> {
    const name = takeName(request);
    const member = await this.authenticator.identify(request, name);
    if (member || name === undefined) return member ?? passerBy(request);
    return this.authenticator.refuse(
      request,
      'token_required',
      'Send the token of name in X-Token, or leave name out.',
    );
  }
}

/** A claimed identity with its token. */
@Injectable()
export class Claimed implements AccessPolicy<Member> {
  static readonly docs = [ApiSecurity('token'), KEY_DOC];

  constructor(private readonly authenticator: Authenticator) {}

  async admit(request: FastifyRequest, reply: FastifyReply): Promise<Member> {
    const member = await this.authenticator.identify(request, takeName(request));
    if (!member) return this.authenticator.refuse(request, 'token_required', TOKEN_REQUIRED);
    return Object.assign(member, retrying(request, reply));
  }
}

/** A claimed identity, or a free name that this post will claim. */
@Injectable()
export class Poster implements AccessPolicy<Caller> {
  static readonly docs = [...OPTIONAL_TOKEN, NAME_DOC, KEY_DOC];

  constructor(
    private readonly authenticator: Authenticator,
    private readonly db: Database,
    private readonly house: House,
    private readonly limiter: RateLimiter,
    private readonly sources: Sources,
  ) {}

  async admit(request: FastifyRequest, reply: FastifyReply): Promise<Caller> {
    const name = takeName(request);
    const caller =
      (await this.authenticator.identifyIfSent(request, name)) ?? (await this.newcomer(request, name));
    return Object.assign(caller, retrying(request, reply));
  }

  private async newcomer(request: FastifyRequest, name: string | undefined): Promise<Caller> {
    if (name === undefined && this.house.rules.mode === 'private') throw privateServer();
    if (name === undefined) return this.authenticator.refuse(request, 'token_required', TOKEN_REQUIRED);
    if (await findIdentity(this.db, name)) {
      const message = `The name ${name} is claimed. Send its token in X-Token, or choose another name.`;
      return this.authenticator.refuse(request, 'token_required', message);
    }
    if (this.house.rules.mode !== 'open') throw inviteRequired();
    const source = this.sources.of(request);
    await this.limiter.charge(LIMITS.claims, source);
    return { name, sentName: name, identity: null, role: 'member', reach: 'open', source };
  }
}
