import { randomBytes } from 'node:crypto';

/** `stoa_` and 256 random bits. Every token has this shape, so that one pasted into a post is recognised. */
export function newToken(): string {
  return `stoa_${randomBytes(32).toString('base64url')}`;
}
