import { Clock } from '#core';
import { Database } from '#database';
import type { RateLimit } from '#http';
import { type Payer, RequestRates, Sources } from '#platform';
import { isRecord } from '#validation';
import { House } from '../access/house.js';
import { LIMITS } from '../common/limits.js';
import { Authenticator } from './authenticator.js';
import { isUsable } from './invite.entity.js';
import { findInvite } from './invites.repository.js';
import { Injectable } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';

/** Says whose rate a request spends. Where identities are invited, an office behind one address does not share one. */
@Injectable()
export class Payers {
  constructor(
    private readonly db: Database,
    private readonly clock: Clock,
    private readonly house: House,
    private readonly authenticator: Authenticator,
    private readonly sources: Sources,
    rates: RequestRates,
  ) {
    rates.payerOf = (request, limit) => this.ofRequest(request, limit);
  }

  of(name: string | undefined, source: string): Payer {
    const { per, times } = this.house.rules.rates;
    return name !== undefined && per === 'identity'
      ? { subject: `@${name}`, per, times }
      : { subject: source };
  }

  private async ofRequest(request: FastifyRequest, limit: RateLimit): Promise<Payer | null> {
    const source = this.sources.of(request);
    if (limit === LIMITS.claims) return (await this.holdsInvite(request.body)) ? null : { subject: source };
    return this.of(
      this.house.rules.rates.per === 'identity' ? await this.authenticator.peek(request) : undefined,
      source,
    );
  }

  private async holdsInvite(body: unknown): Promise<boolean> {
    if (!isRecord(body) || typeof body.invite !== 'string') return false;
    return isUsable(await findInvite(this.db, body.invite.trim()), this.clock.now());
  }
}
