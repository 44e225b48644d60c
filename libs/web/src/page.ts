import { type AccessPolicy, Operation, operationOf, type Policy, type RateLimit } from '#http';
import { fieldsOf, type RequestClass } from '#validation';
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
import { ApiResponse } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { map, type Observable } from 'rxjs';
import { RefusalPage } from './refusal-page.js';
import { Views } from './views.js';

const TEMPLATE = 'stoa:template';

/** Anyone with a browser. */
@Injectable()
export class Visitor implements AccessPolicy<null> {
  admit(): null {
    return null;
  }
}

/** What a handler gives to send the browser on, as after a form. */
export class SeeOther {
  constructor(readonly location: string) {}
}

/** Forms send blank fields and other sites add to links, and neither is a fault. */
function tidy(query: Record<string, unknown>, type?: RequestClass): void {
  for (const [name, value] of Object.entries(query)) {
    query[name] = String([value].flat().at(-1)).trim();
    if (query[name] === '' || !type || !fieldsOf(type).has(name)) delete query[name];
  }
}

@Injectable()
class Rendering implements NestInterceptor<object, string> {
  constructor(private readonly views: Views) {}

  intercept(context: ExecutionContext, next: CallHandler<object>): Observable<string> {
    const [template, type] = Reflect.getMetadata(TEMPLATE, context.getHandler()) as [string, string];
    const reply = context.switchToHttp().getResponse<FastifyReply>();
    tidy(reply.request.query as Record<string, unknown>, operationOf(context.getHandler())?.query);
    return next.handle().pipe(
      map((data) => {
        if (!(data instanceof SeeOther)) return this.views.render(reply, template, data, type);
        void reply.status(303).type(type).headers({ location: data.location, 'cache-control': 'no-store' });
        return '';
      }),
    );
  }
}

export interface PageOptions {
  type?: string;
  rate?: RateLimit;
  access?: Policy;
  status?: number[];
}

/** A page: the handler gives the template's data, and a refusal is shown as a page too. */
export function Page(
  template: string,
  summary: string,
  { type = 'text/html', rate, access = Visitor, status }: PageOptions = {},
): MethodDecorator {
  return applyDecorators(
    Operation(summary, { access, output: type, rate, status, lenient: true }),
    ApiResponse({ status: 'default', content: { 'text/html': { schema: { type: 'string' } } } }),
    SetMetadata(TEMPLATE, [template, type]),
    UseInterceptors(Rendering),
    UseFilters(RefusalPage),
  );
}
