import { type AccessPolicy, Operation, type Policy, type RateLimit } from '#http';
import { RefusalPage } from './refusal-page.js';
import { Views } from './views.js';
import {
  applyDecorators,
  type CallHandler,
  type ExecutionContext,
  Injectable,
  type NestInterceptor,
  SetMetadata,
  UseFilters,
  UseInterceptors,
} from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { map, type Observable } from 'rxjs';

const TEMPLATE = 'stoa:template';
const TRACKING = /^(utm_\w+|fbclid|gclid|ref)$/;

/** Anyone with a browser. Forms send blank fields and other sites add to links, and neither is a fault. */
@Injectable()
export class Visitor implements AccessPolicy<null> {
  admit(request: FastifyRequest): null {
    const query = request.query as Record<string, unknown>;
    for (const [name, value] of Object.entries(query)) {
      if (typeof value === 'string') query[name] = value.trim();
      if (query[name] === '' || TRACKING.test(name)) delete query[name];
    }
    return null;
  }
}

@Injectable()
class Rendering implements NestInterceptor<object, string> {
  constructor(private readonly views: Views) {}

  intercept(context: ExecutionContext, next: CallHandler<object>): Observable<string> {
    const [template, type] = Reflect.getMetadata(TEMPLATE, context.getHandler()) as [string, string];
    const reply = context.switchToHttp().getResponse<FastifyReply>();
    return next.handle().pipe(map((data) => this.views.render(reply, template, data, type)));
  }
}

export interface PageOptions {
  type?: string;
  rate?: RateLimit;
  access?: Policy;
}

/** A page: the handler gives the template's data, and a refusal is shown as a page too. */
export function Page(
  template: string,
  summary: string,
  { type = 'text/html', rate, access = Visitor }: PageOptions = {},
): MethodDecorator {
  return applyDecorators(
    Operation(summary, { access, output: type, rate }),
    SetMetadata(TEMPLATE, [template, type]),
    UseInterceptors(Rendering),
    UseFilters(RefusalPage),
  );
}
