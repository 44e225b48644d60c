import { operationOf, type RateLimit } from '#http';
import { type HeaderSink, type Payer, RateLimiter } from './rate-limiter.js';
import { Sources } from './sources.js';
import { type CanActivate, type ExecutionContext, Injectable } from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';

/** Null exempts the request. */
export type PayerOf = (request: FastifyRequest, limit: RateLimit) => Promise<Payer | null> | Payer;

/** Charges a request's rate: to its source, unless the app says who pays. */
@Injectable()
export class RequestRates {
  payerOf: PayerOf;

  constructor(
    private readonly limiter: RateLimiter,
    sources: Sources,
  ) {
    this.payerOf = (request) => ({ subject: sources.of(request) });
  }

  async charge(limit: RateLimit, request: FastifyRequest, reply?: HeaderSink): Promise<void> {
    const payer = await this.payerOf(request, limit);
    if (payer) await this.limiter.charge(limit, payer, reply);
  }
}

/** Charges each operation's rate. */
@Injectable()
export class LimitGuard implements CanActivate {
  constructor(private readonly rates: RequestRates) {}

  canActivate(context: ExecutionContext): true | Promise<true> {
    const limit = operationOf(context.getHandler())?.rate;
    if (!limit) return true;
    const [request, reply] = context.getArgs<[FastifyRequest, FastifyReply]>();
    return this.rates
      .charge(typeof limit === 'function' ? limit(request) : limit, request, reply)
      .then(() => true);
  }
}
