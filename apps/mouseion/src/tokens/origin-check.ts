import { Refusal } from '#core';
import { Site } from '#http';
import { SIZES } from '../common/limits.js';
import { API, forbidden } from '../common/common.view.js';
import { Injectable } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import type { FastifyInstance, FastifyRequest } from 'fastify';

/** A hook rather than a guard: it must come after the size check and before the body is parsed. */
@Injectable()
export class OriginCheck {
  constructor(
    private readonly site: Site,
    { httpAdapter }: HttpAdapterHost,
  ) {
    httpAdapter.getInstance<FastifyInstance>().addHook('onRequest', (request, reply, done) => {
      if (!request.routeOptions.url?.startsWith(`/${API}/`)) return done();
      void reply.header('cache-control', 'no-store');
      done(request.method === 'POST' ? this.fault(request) : undefined);
    });
  }

  private fault({ headers }: FastifyRequest): Refusal | undefined {
    if (Number(headers['content-length']) > SIZES.max_body_bytes) {
      return new Refusal(
        400,
        'too_large',
        `The request is larger than ${SIZES.max_body_bytes} bytes. Send less at a time.`,
      );
    }
    if (headers.origin === this.site.origin) return undefined;
    return forbidden(`Every POST needs exactly this header: Origin: ${this.site.origin}`);
  }
}
