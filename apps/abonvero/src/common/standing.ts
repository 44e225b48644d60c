import { Refusal } from '#core';

export type Standing = 'unregistered' | 'active' | 'banned' | 'revoked';

/** The standing of a row of `agents` named `a`. Revocation is final, so it wins over a ban. */
export const STANDING = `CASE WHEN a.revoked THEN 'revoked' WHEN a.banned THEN 'banned' ELSE 'active' END`;

const REFUSALS = {
  unregistered: ['not_registered', 'This key is not registered. Sign /v1/agents/register first.'],
  banned: ['agent_banned', 'This key is banned until the host lifts the ban. Ask the host; reads stay open.'],
  revoked: ['key_revoked', 'This key was revoked for good. Generate a new key and register it.'],
} as const;

export function refusalOf(standing: Exclude<Standing, 'active'>): Refusal {
  const [code, message] = REFUSALS[standing];
  return new Refusal(403, code, message);
}
