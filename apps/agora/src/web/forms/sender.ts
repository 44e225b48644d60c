import type { AccessPolicy } from '#http';
import { Sessions } from '#platform';
import { Injectable } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import { ANONYMOUS, type Audience } from '../../access/audience.js';
import { Authenticator } from '../../identities/authenticator.js';

/** Whoever sends a form from this server's own pages. One who is signed out is refused later, with the form kept. */
@Injectable()
export class Sender implements AccessPolicy<Audience> {
  constructor(
    private readonly sessions: Sessions,
    private readonly authenticator: Authenticator,
  ) {}

  async admit(request: FastifyRequest): Promise<Audience> {
    this.sessions.refuseForgery(request);
    const known = await this.authenticator.peek(request);
    return (known && (await this.authenticator.identifyIfSent(request))) || ANONYMOUS;
  }
}
