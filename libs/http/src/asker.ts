import type { FastifyRequest } from 'fastify';

/** A parsed query carries its request under this key, so that costly work can be shared out by who asks for it. */
export const ASKER = Symbol('asker');

export interface Asked {
  [ASKER]?: FastifyRequest;
}

export function askedBy<Query extends object>(query: Query, request: FastifyRequest | undefined): Query {
  return Object.assign(query, { [ASKER]: request });
}
