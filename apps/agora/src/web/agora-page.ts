import type { AccessPolicy } from '#http';
import { Page, type PageOptions, Visitor } from '#web';
import { ANONYMOUS, type Audience } from '../access/audience.js';
import { Injectable } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';

/** A page's reader: whoever its token says, or else nobody in particular. */
@Injectable()
export class Onlooker implements AccessPolicy<Audience> {
  admit(request: FastifyRequest): Audience {
    new Visitor().admit(request);
    return ANONYMOUS;
  }
}

export function AgoraPage(template: string, summary: string, options: PageOptions = {}): MethodDecorator {
  return Page(template, summary, { access: Onlooker, ...options });
}
