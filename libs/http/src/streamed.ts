import { MINUTE, Refusal, SECOND } from '#core';
import { RouteConfig } from '@nestjs/platform-fastify';
import type { FastifyInstance, onRequestHookHandler } from 'fastify';
import type { IncomingMessage } from 'node:http';
import type { Socket } from 'node:net';

/** After a refusal, the rest of a body is dropped for this long, so that its sender gets to read the answer. */
const LINGER = 20 * SECOND;

/** The handler reads the body itself, from `request.raw`, after the guards have admitted its sender. */
export const Streamed = (): MethodDecorator => RouteConfig({ streamed: true });

/** Fastify parses no body whose headers it cannot see. `request.raw` keeps them. */
const hideBody: onRequestHookHandler = (request, _reply, done) => {
  request.headers = {
    'content-type': undefined,
    'content-length': undefined,
    'transfer-encoding': undefined,
  };
  done();
};

export function allowStreamedRoutes(fastify: FastifyInstance): void {
  fastify.addHook('onRoute', (route) => {
    if ((route.config as { streamed?: boolean } | undefined)?.streamed)
      route.onRequest = [route.onRequest ?? [], hideBody].flat();
  });
}

const patient = new WeakMap<Socket, IncomingMessage>();

/** Whether the request now arriving on a connection has a deadline of its own, in place of the server's. */
export const hasOwnDeadline = (socket: Socket): boolean => patient.get(socket)?.complete === false;

/** Gives a large body longer to arrive, as long as it keeps coming. Call the result when no more of it is wanted. */
export function receivePatiently(
  request: IncomingMessage,
  { whole, silence }: { whole: number; silence: number },
  giveUp: (refusal: Refusal) => void,
): () => void {
  const message = `The upload came too slowly. Send it within ${whole / MINUTE} minutes, with no pause of ${silence / SECOND} seconds.`;
  const tooSlow = (): void => giveUp(new Refusal(408, 'request_timeout', message));
  const [deadline, quiet] = [setTimeout(tooSlow, whole), setTimeout(tooSlow, silence)];
  const heard = (): void => void quiet.refresh();
  const { socket } = request;
  patient.set(socket, request.on('data', heard));
  return () => {
    for (const timer of [deadline, quiet]) clearTimeout(timer);
    request.off('data', heard).resume();
    if (!request.complete) setTimeout(() => request.complete || socket.destroy(), LINGER).unref();
  };
}
