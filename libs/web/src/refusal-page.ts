import { Log } from '#core';
import { toRefusal } from '#http';
import { Views } from './views.js';
import { type ArgumentsHost, Catch, type ExceptionFilter, Injectable } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';

const FOR_PROGRAMS = /^\/(api|v1|admin|mcp)\b/;

@Catch()
export class RefusalPage implements ExceptionFilter {
  constructor(
    private readonly views: Views,
    private readonly log: Log,
  ) {}

  catch(error: unknown, host: ArgumentsHost): void {
    const [request, reply] = host.getArgs<[FastifyRequest, FastifyReply]>();
    const { status, message, details } = toRefusal(error, request, this.log);
    if (details.retry_after) void reply.header('retry-after', details.retry_after);
    if (status === 401) void reply.header('www-authenticate', 'Bearer');
    void reply.status(status).send(this.views.render(reply, '@refusal', { status, message }));
  }
}

/** Gives a browser a page for a mistyped address. Programs still get the app's own error. */
@Injectable()
export class LostVisitors {
  constructor(views: Views, { httpAdapter }: HttpAdapterHost) {
    httpAdapter.getInstance<FastifyInstance>().addHook('onRequest', (request, reply, done) => {
      const { is404, headers, url } = request;
      if (!is404 || !headers.accept?.includes('text/html') || FOR_PROGRAMS.test(url)) return done();
      void reply.status(404).send(views.render(reply, '@refusal', { status: 404 }));
    });
  }
}
