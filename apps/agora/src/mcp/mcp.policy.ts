import { Refusal } from '#core';
import { type AccessPolicy, Site } from '#http';
import { Authenticator } from '../identities/authenticator.js';
import type { Member } from '../identities/caller.js';
import { Anyone } from '../identities/policies.js';
import { Injectable } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';

/** Anyone but a page of another origin, which by rebinding DNS could otherwise reach a local server. */
@Injectable()
export class McpClient implements AccessPolicy<Member | null> {
  static readonly docs = Anyone.docs;

  constructor(
    private readonly site: Site,
    private readonly authenticator: Authenticator,
  ) {}

  admit(request: FastifyRequest): Promise<Member | null> {
    const { origin } = request.headers;
    if (origin !== undefined && origin !== this.site.origin) {
      throw new Refusal(403, 'foreign_origin', `Send no Origin header, or send ${this.site.origin}.`);
    }
    return this.authenticator.identify(request);
  }
}
