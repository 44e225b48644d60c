import { Clock } from '#core';
import { newId } from '#database';
import type { AccessPolicy } from '#http';
import { Page, type PageOptions, SeeOther } from '#web';
import {
  applyDecorators,
  type CallHandler,
  type ExecutionContext,
  Injectable,
  type NestInterceptor,
  UseInterceptors,
} from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import { map, type Observable } from 'rxjs';
import type { Audience } from '../access/audience.js';
import { House } from '../access/house.js';
import { headlineOf } from '../common/headline.js';
import { isShownImage } from '../files/media-types.js';
import { Authenticator } from '../identities/authenticator.js';
import { passerBy } from '../identities/policies.js';
import { FORMS, PRIORITIES } from './forms/forms.js';
import { offers } from './forms/offers.js';

const NAMES = ['room', 'name', 'requester', 'claimant', 'assignee', 'worker'];
const TAGS = ['capability', 'scope', 'language'];

/** A page's reader: whoever its session or token says, or else nobody in particular. */
@Injectable()
export class Onlooker implements AccessPolicy<Audience> {
  constructor(
    private readonly house: House,
    private readonly authenticator: Authenticator,
  ) {}

  async admit(request: FastifyRequest): Promise<Audience> {
    // A proxy may add a token of its own, which must not close a public page.
    if (this.house.rules.mode !== 'private' && !(await this.authenticator.peek(request)))
      return passerBy(request);
    return (await this.authenticator.identify(request)) ?? passerBy(request);
  }
}

/** Takes filters as people type them, and gives every template what its forms need. */
@Injectable()
class Furnishing implements NestInterceptor<object, object> {
  constructor(
    private readonly house: House,
    private readonly clock: Clock,
  ) {}

  intercept(context: ExecutionContext, next: CallHandler<object>): Observable<object> {
    const query = context.switchToHttp().getRequest<FastifyRequest>().query as Record<string, string>;
    for (const [name, value] of Object.entries(query)) {
      if (NAMES.includes(name)) query[name] = value.replace(/^[#@]/, '');
      if (TAGS.includes(name)) query[name] = value.toLowerCase();
    }
    let count = 0;
    const furniture = {
      house: this.house.rules,
      forms: FORMS,
      offers,
      priorities: PRIORITIES,
      headlineOf,
      isShownImage,
      formKey: newId('form', this.clock.now()),
      nextNumber: (): number => ++count,
    };
    return next.handle().pipe(map((data) => (data instanceof SeeOther ? data : { ...furniture, ...data })));
  }
}

export function AgoraPage(template: string, summary: string, options: PageOptions = {}): MethodDecorator {
  return applyDecorators(
    Page(template, summary, { access: Onlooker, ...options }),
    UseInterceptors(Furnishing),
  );
}
