import type { Listener, Settings } from '#config';
import { type Log, Refusal, SetupError } from '#core';
import { allowStreamedRoutes, type BodyParser, type RefusalFilter, refuseUndecodable } from '#http';
import type { Metrics, Shares } from '#platform';
import type { AppDefinition } from './app-definition.js';
import { clientErrorHandler, limitSlowClients, TIMEOUTS } from './slow-clients.js';
import { RouterExecutionContext } from '@nestjs/core/router/router-execution-context.js';
import { FastifyAdapter } from '@nestjs/platform-fastify';
import type { FastifyInstance, FastifyRequest, FastifyServerOptions } from 'fastify';
import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { createSecureContext } from 'node:tls';

// In case an interceptor drops a handler's stream, as none of ours does, Nest notes each reply in a WeakMap. That
// keeps the request and its body alive until a full garbage collection, at a fifth of a page's cost.
Object.assign(RouterExecutionContext.prototype, { settleHandlerStreams: () => {} });

export function readCertificate(paths: NonNullable<Listener['tls']>): { cert: Buffer; key: Buffer } {
  try {
    const pair = { cert: readFileSync(paths.cert), key: readFileSync(paths.key) };
    createSecureContext(pair);
    return pair;
  } catch (error) {
    throw new SetupError(
      `MOUSEION_TLS_CERT and MOUSEION_TLS_KEY must name a PEM pair: ${(error as Error).message}`,
    );
  }
}

function addBodyParsers(fastify: FastifyInstance, { bodyParsers }: AppDefinition): void {
  const unsupported = (): never => {
    const types = Object.keys(bodyParsers).join(' or ');
    throw new Refusal(400, 'unsupported_content_type', `Send the body with Content-Type ${types}.`);
  };
  fastify.removeAllContentTypeParsers();
  for (const [type, parse] of Object.entries<BodyParser>({ ...bodyParsers, '*': unsupported })) {
    fastify.addContentTypeParser(
      type,
      { parseAs: 'buffer' },
      async (request: FastifyRequest, bytes: Buffer) =>
        bytes.length === 0 ? undefined : await parse(bytes, request),
    );
  }
}

export function createAdapter(
  app: AppDefinition,
  settings: Settings,
  filter: RefusalFilter,
  log: Log,
  metrics: Metrics,
  shares: Shares,
): FastifyAdapter {
  const { tls } = settings.listeners[app.name];
  const transport = tls ? { https: { ...readCertificate(tls), ...TIMEOUTS } } : { http: TIMEOUTS };
  const options: FastifyServerOptions = {
    requestTimeout: TIMEOUTS.requestTimeout,
    bodyLimit: app.bodyLimit,
    trustProxy: settings.trustProxy.length > 0 && settings.trustProxy,
    routerOptions: { ignoreTrailingSlash: true, maxParamLength: 400 },
    rewriteUrl: app.rewriteUrl && ((request) => app.rewriteUrl?.(request.url ?? '/') ?? '/'),
    genReqId: () => randomUUID(),
    frameworkErrors: (error, request, reply) => filter.send(error, request, reply),
    clientErrorHandler: clientErrorHandler(app.errors),
    return503OnClosing: false,
  };
  const adapter = new FastifyAdapter({ ...options, ...transport, skipMiddie: true, multipart: false });

  const fastify = adapter.getInstance<FastifyInstance>();
  fastify.decorateRequest('principal').decorateRequest('source');
  addBodyParsers(fastify, app);
  allowStreamedRoutes(fastify);
  limitSlowClients(fastify, app.errors, shares);
  fastify.addHook('onRequest', (request, reply, done) => {
    void reply.header('x-request-id', request.id).header('x-content-type-options', 'nosniff');
    done(refuseUndecodable(request.url));
  });
  fastify.addHook('onResponse', (request, reply, done) => {
    // The route's pattern, not the URL, which may hold a search or a misplaced token.
    const { id: request_id, method, routeOptions } = request;
    const route = routeOptions.url ?? 'unmatched';
    const { statusCode: status, elapsedTime } = reply;
    metrics.observe(method, route, status, elapsedTime / 1000);
    const ms = Math.round(elapsedTime);
    log[status < 400 ? 'debug' : 'info']({ request_id, method, route, status, ms }, 'request');
    done();
  });
  return adapter;
}
