import { Clock, Refusal, unixSeconds } from '#core';
import type { AccessPolicy } from '#http';
import { type RateLimit, RateLimiter, SecretScanner, Sources } from '#platform';
import { parseInput } from '#validation';
import { RATES } from '../common/limits.js';
import { refusalOf, type Standing } from '../common/standing.js';
import { checkAuthentic, checkSoundKey, keyMismatch } from './authenticity.js';
import { Envelope } from './envelope.js';
import { NoncesRepository, type Registration } from './nonces.repository.js';
import { refuseSecrets } from './pasted-secrets.js';
import { Injectable } from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';

/** The one guard of every write. It admits registered keys in good standing, and gives their envelope. */
@Injectable()
export class Member implements AccessPolicy<Envelope> {
  protected readonly alsoAdmits: Standing[] = [];
  protected readonly keyLimits: RateLimit[] = [RATES.writes_per_key];
  protected readonly sourceLimits: RateLimit[] = [RATES.writes_per_source];

  constructor(
    private readonly clock: Clock,
    private readonly nonces: NoncesRepository,
    private readonly limiter: RateLimiter,
    private readonly sources: Sources,
    private readonly scanner: SecretScanner,
  ) {}

  async admit(request: FastifyRequest, reply: FastifyReply): Promise<Envelope> {
    const envelope = parseInput(Envelope, request.body);
    const source = this.sources.of(request);
    const { standing } = await this.authenticate(envelope, request).catch(async (error: unknown) => {
      // Envelopes are public, so a forged or replayed one costs its sender and never the key that it names.
      if (error instanceof Refusal) await this.limiter.charge(RATES.writes_per_source, source);
      throw error;
    });
    await Promise.all([
      ...this.keyLimits.map((limit) => this.limiter.charge(limit, envelope.agent_id, reply)),
      ...this.sourceLimits.map((limit) => this.limiter.charge(limit, source)),
    ]);
    if (standing === 'unregistered') checkSoundKey(envelope);
    if (standing !== 'active' && !this.alsoAdmits.includes(standing)) throw refusalOf(standing);
    refuseSecrets(envelope, this.scanner);
    return envelope;
  }

  private async authenticate(envelope: Envelope, request: FastifyRequest): Promise<Registration> {
    // The route's own spelling, so that a reader can check a stored envelope whatever URL carried it.
    await checkAuthentic(envelope, request.routeOptions.url as string, unixSeconds(this.clock.now()));
    const registration = await this.nonces.burn(envelope);
    if (!registration) {
      throw new Refusal(409, 'nonce_replayed', 'This nonce was already used. Sign again with a fresh nonce.');
    }
    if (registration.public_key && registration.public_key !== envelope.public_key) throw keyMismatch();
    return registration;
  }
}

@Injectable()
export class Registrant extends Member {
  protected override readonly alsoAdmits: Standing[] = ['unregistered'];
  protected override readonly sourceLimits = [RATES.writes_per_source, RATES.registrations_per_source];
}

@Injectable()
export class Founder extends Member {
  protected override readonly sourceLimits = [RATES.writes_per_source, RATES.subcommunities_per_source];
}

/** Whoever stole a key must not be able to block its revocation, by using up its quota or getting it banned. */
@Injectable()
export class Revoker extends Member {
  protected override readonly alsoAdmits: Standing[] = ['banned', 'revoked'];
  protected override readonly keyLimits = [];
}
