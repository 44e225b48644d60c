import { Refusal } from '#core';
import { type ErrorFormat, hasOwnDeadline } from '#http';
import { networkOf, type Shares } from '#platform';
import type { FastifyInstance } from 'fastify';
import { type IncomingMessage, STATUS_CODES } from 'node:http';
import type { Socket } from 'node:net';

/** A client has this long to send its headers, and its whole request. */
export const TIMEOUTS = { headersTimeout: 10_000, requestTimeout: 20_000, connectionsCheckingInterval: 1000 };

const MAX_UNFINISHED_BODIES = 1000;
/** A smaller reply fits the kernel's buffer, and so costs us nothing while it waits to be read. */
const LARGE_REPLY = 64 * 1024;
/** What a streamed reply, such as an export, has in hand at a time. */
const STREAMED_BYTES = 512 * 1024;
/** The request and the reply themselves. */
const REPLY_OVERHEAD = 8 * 1024;
const UNREAD_REPLY_MS = 30_000;

const TOO_SLOW = new Refusal(
  408,
  'request_timeout',
  `The request came too slowly. Send it again, all within ${TIMEOUTS.requestTimeout / 1000} seconds.`,
);
const CONNECTION_REFUSALS: Record<string, Refusal> = {
  ERR_HTTP_REQUEST_TIMEOUT: TOO_SLOW,
  HPE_HEADER_OVERFLOW: new Refusal(431, 'headers_too_large', 'The URL and headers exceed 16 KiB. Send less.'),
};
const NOT_HTTP = new Refusal(
  400,
  'malformed_request',
  'The request is not valid HTTP. Check its URL and headers.',
);

function hangUp(socket: Socket, refusal: Refusal, format: ErrorFormat): void {
  const { status, body } = format.render(refusal);
  const text = JSON.stringify(body);
  const head = [
    `HTTP/1.1 ${status} ${STATUS_CODES[status]}`,
    'connection: close',
    'content-type: application/json; charset=utf-8',
    `content-length: ${Buffer.byteLength(text)}`,
  ];
  if (socket.writable) socket.write(`${head.join('\r\n')}\r\n\r\n${text}`);
  socket.destroy();
}

/** Answers, in the app's own format, a request that never became whole enough to route. */
export function clientErrorHandler(format: ErrorFormat): (error: { code: string }, socket: Socket) => void {
  return ({ code }, socket) => {
    if (code === 'ERR_HTTP_REQUEST_TIMEOUT' && hasOwnDeadline(socket)) return;
    hangUp(socket, CONNECTION_REFUSALS[code] ?? NOT_HTTP, format);
  };
}

/** Bounds the memory held for clients that send or read slowly. */
export function limitSlowClients(fastify: FastifyInstance, format: ErrorFormat, { unsent }: Shares): void {
  const unfinished = new Set<IncomingMessage>();
  fastify.addHook('onRequest', ({ raw }, _reply, done) => {
    if (raw.method === 'GET' || raw.method === 'HEAD') return done();
    unfinished.add(raw.once('close', () => unfinished.delete(raw)));
    // The oldest makes room. Refusing the newest would let slow senders lock everyone else out.
    if (unfinished.size > MAX_UNFINISHED_BODIES) {
      const oldest = unfinished.values().next().value as IncomingMessage;
      unfinished.delete(oldest);
      if (!oldest.complete) hangUp(oldest.socket, TOO_SLOW, format);
    }
    done();
  });
  fastify.addHook('onSend', (request, { raw }, payload, done) => {
    // A pipelined reply has no socket until those before it have been read, so it waits here however small it is.
    const flows = typeof payload === 'string' && payload.length < LARGE_REPLY && raw.socket;
    if (!payload || flows) return done(null, payload);
    // As bytes it waits outside the heap.
    const body = typeof payload === 'string' ? Buffer.from(payload) : payload;
    raw.setTimeout(UNREAD_REPLY_MS);
    unsent.note(
      networkOf(request),
      raw,
      Buffer.isBuffer(body) ? body.length + REPLY_OVERHEAD : STREAMED_BYTES,
    );
    done(null, body);
  });
}
