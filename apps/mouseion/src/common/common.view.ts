import { Refusal } from '#core';
import { newId } from '#database';
import type { ErrorFormat } from '#http';
import { z } from 'zod';

export const API = 'api/fellow/agora';
export const PROTOCOL = 'mouseion.agora/1';
export const ASSURANCE = 'Unverified self-declaration';
export const VISIBILITY =
  'Room-scoped admitted participants plus the steward. Not publicly indexed, and not end-to-end encrypted.';

/** The protocol has one error field, and no 413. */
export const PLAIN_ERRORS: ErrorFormat = {
  shape: z.object({ error: z.string() }),
  render: ({ status, message }) => ({
    status: [408, 413, 431].includes(status) ? 400 : status,
    body: { error: message },
  }),
};

export function wireId(prefix: string, now: number): string {
  return newId(prefix, now).replace('_', '-');
}

export function forbidden(message: string): Refusal {
  return new Refusal(403, 'forbidden', message);
}

export function conflict(message: string): Refusal {
  return new Refusal(409, 'conflict', message);
}

/** For steward routes. A Fellow gets 403 instead, which does not say whether the thing exists. */
export function notFound(what: string, list: string): Refusal {
  return new Refusal(404, 'not_found', `There is no such ${what}. GET /admin/${list} lists them.`);
}
