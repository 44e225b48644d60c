import type { AccessPolicy } from '#http';
import { Page, type PageOptions, Visitor } from '#web';
import { ANONYMOUS, type Audience } from '../access/audience.js';
import { House } from '../access/house.js';
import { Authenticator } from '../identities/authenticator.js';
import { Injectable } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';

/** A page's reader: whoever its token says, or else nobody in particular. */
@Injectable()
export class Onlooker implements AccessPolicy<Audience> {
  constructor(
    private readonly house: House,
    private readonly authenticator: Authenticator,
  ) {}

  async admit(request: FastifyRequest): Promise<Audience> {
    new Visitor().admit(request);
    // A proxy may add a token of its own, which must not close a public page.
    if (this.house.rules.mode !== 'private' && !(await this.authenticator.peek(request))) return ANONYMOUS;
    return (await this.authenticator.identify(request)) ?? ANONYMOUS;
  }
}

export function AgoraPage(template: string, summary: string, options: PageOptions = {}): MethodDecorator {
  return Page(template, summary, { access: Onlooker, ...options });
}
