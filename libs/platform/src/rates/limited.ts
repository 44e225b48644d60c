import {
  applyDecorators,
  type CanActivate,
  type ExecutionContext,
  Injectable,
  SetMetadata,
} from '@nestjs/common';
import { ApiExtension } from '@nestjs/swagger';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { type RateLimit, RateLimiter } from './rate-limiter.js';
import { Sources } from './sources.js';

const LIMIT = 'stoa:limit';

/** Limits a route per source. A function picks the limit where it depends on the request. */
export function Limited(limit: RateLimit | ((request: FastifyRequest) => RateLimit)): MethodDecorator {
  const documented = typeof limit === 'function' ? [] : [ApiExtension('x-rate-limit', limit)];
  return applyDecorators(SetMetadata(LIMIT, limit), ...documented);
}

@Injectable()
export class LimitGuard implements CanActivate {
  constructor(
    private readonly limiter: RateLimiter,
    private readonly sources: Sources,
  ) {}

  canActivate(context: ExecutionContext): true | Promise<true> {
    const limit = Reflect.getMetadata(LIMIT, context.getHandler()) as
      Parameters<typeof Limited>[0] | undefined;
    if (!limit) return true;
    const [request, reply] = context.getArgs<[FastifyRequest, FastifyReply]>();
    const chosen = typeof limit === 'function' ? limit(request) : limit;
    return this.limiter.charge(chosen, this.sources.of(request), reply).then(() => true);
  }
}
