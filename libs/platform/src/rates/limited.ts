import { operationOf } from '#http';
import { RateLimiter } from './rate-limiter.js';
import { Sources } from './sources.js';
import { type CanActivate, type ExecutionContext, Injectable } from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';

/** Charges each operation's rate. */
@Injectable()
export class LimitGuard implements CanActivate {
  constructor(
    private readonly limiter: RateLimiter,
    private readonly sources: Sources,
  ) {}

  canActivate(context: ExecutionContext): true | Promise<true> {
    const limit = operationOf(context.getHandler())?.rate;
    if (!limit) return true;
    const [request, reply] = context.getArgs<[FastifyRequest, FastifyReply]>();
    const chosen = typeof limit === 'function' ? limit(request) : limit;
    return this.limiter.charge(chosen, this.sources.of(request), reply).then(() => true);
  }
}
