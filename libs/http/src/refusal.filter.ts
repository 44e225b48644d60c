import { type Log, Refusal } from '#core';
import { isUnavailable, sqlState, whyUnwritable } from '#database';
import { type ArgumentsHost, Catch, type ExceptionFilter, HttpException } from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { z } from 'zod';

/** How one app writes its errors. */
export interface ErrorFormat {
  shape: z.ZodType;
  render(refusal: Refusal): { status: number; body: object };
}

/** `{error, code}` and whatever details apply. */
export const CODED_ERRORS: ErrorFormat = {
  shape: z.looseObject({
    error: z.string(),
    code: z.string(),
    field: z.string().optional(),
    retry_after: z.int().optional(),
  }),
  render: ({ status, code, message, details }) => ({ status, body: { error: message, code, ...details } }),
};

function frameworkRefusal(status: number, request: FastifyRequest): Refusal {
  if (status === 404) {
    return new Refusal(404, 'no_such_route', `There is no ${request.method} route here. See /openapi.json.`);
  }
  if (status === 413) {
    const limit = request.routeOptions.bodyLimit;
    return new Refusal(413, 'too_large', `The request is larger than ${limit} bytes. Send less at a time.`);
  }
  return new Refusal(
    400,
    'malformed_request',
    'The request is malformed. Check its URL, escapes and content headers.',
  );
}

/** Gives any failure as a refusal, and logs those that are our fault. */
export function toRefusal(error: unknown, request: FastifyRequest, log: Log): Refusal {
  if (error instanceof Refusal) return error;
  const status =
    error instanceof HttpException ? error.getStatus() : (error as { statusCode?: number }).statusCode;
  if (status && status < 500) return frameworkRefusal(status, request);
  if (isUnavailable(error)) {
    log.warn({ request_id: request.id, code: sqlState(error) }, 'database unavailable');
    const why = whyUnwritable(error);
    const message = why
      ? `The database ${why}, and takes no writes until its operator mends that. Retry safely later.`
      : 'The database is not answering, and a write may or may not have been stored. Retry it safely in a moment.';
    return new Refusal(503, 'database_unavailable', message, { retry_after: 2 });
  }
  log.error({ request_id: request.id, route: request.routeOptions.url, err: error }, 'request failed');
  return new Refusal(
    500,
    'internal_error',
    `The server failed. Give its operator the request ID ${request.id}.`,
  );
}

@Catch()
export class RefusalFilter implements ExceptionFilter {
  constructor(
    private readonly format: ErrorFormat,
    private readonly log: Log,
  ) {}

  catch(error: unknown, host: ArgumentsHost): void {
    this.send(error, ...host.getArgs<[FastifyRequest, FastifyReply]>());
  }

  send(error: unknown, request: FastifyRequest, reply: FastifyReply): void {
    const refusal = toRefusal(error, request, this.log);
    if (reply.raw.headersSent) return void reply.raw.destroy();
    const { status, body } = this.format.render(refusal);
    if (refusal.details.retry_after) void reply.header('retry-after', refusal.details.retry_after);
    if (status === 401) void reply.header('www-authenticate', 'Bearer');
    void reply.status(status).type('application/json; charset=utf-8').send(body);
  }
}
