import type { FastifyRequest } from 'fastify';

/** A parsed query carries its request under this key, so that costly work can be shared out by who asks for it. */
export const ASKER = Symbol('asker');

export interface Asked {
  [ASKER]?: FastifyRequest;
}

export function askedBy<Query extends object>(query: Query, request: FastifyRequest | undefined): Query {
  return Object.assign(query, { [ASKER]: request });
}

/** A request whose answer may yet be dropped for a shorter one keeps here what giving it would imply. */
export const ONCE_GIVEN = Symbol('once given');

export type Effect = () => Promise<unknown>;

/** For what follows from the asker having seen the answer. */
export async function onceGiven(query: Asked, effect: Effect): Promise<void> {
  const held = (query[ASKER] as { [ONCE_GIVEN]?: Effect[] } | undefined)?.[ONCE_GIVEN];
  if (held) held.push(effect);
  else await effect();
}
