import { invalid, iso } from '#core';
import { parseInstant } from '#text';
import { integer, listOf, lowerCased, matching, type Rule, text } from '#validation';

export const MAX_TEXT = 16_000;

export const NAME = matching(/^[A-Za-z0-9_-]{1,32}$/, '1 to 32 letters, digits, _ or -');
export const ROOM = lowerCased(matching(/^[a-z0-9_-]{1,48}$/, '1 to 48 letters, digits, _ or -'));
export const TAG = matching(/^[a-z0-9_-]{1,32}$/, '1 to 32 lower-case letters, digits, _ or -');
export const LANGUAGE = matching(/^[a-z]{2,3}$/, 'a lower-case ISO 639 code of two or three letters');
export const TOKEN = trimmed(
  matching(/^stoa_[A-Za-z0-9_-]{43}$/, 'stoa_ followed by 43 random base64url characters'),
);
export const ID = text({ max: 100 });
export const TEXT = text({ max: MAX_TEXT });
export const WAIT = integer({ max: 30, clamp: true });

export const tags = (max: number): Rule => listOf(TAG, { max });

/** A checked time in UTC. One that is so already, or a bare date, keeps its spelling. */
export function inUtc(time: string): string {
  return /T.*Z$/.test(time) || time.length === 10 ? time : iso(parseInstant(time) as number);
}

/** Reads a checked time that must lie ahead, but not by more than `span`. */
export function comingWithin(
  field: string,
  sent: string,
  now: number,
  limit: { span: number; words: string },
): number {
  const time = parseInstant(sent) as number;
  if (time > now && time <= now + limit.span) return time;
  throw invalid(field, `must be in the future and within ${limit.words}; the server's time is ${iso(now)}`);
}

/** For keys and signatures, which a file or a shell hands over with a line end. */
export function trimmed(rule: Rule): Rule {
  return { ...rule, normalise: (value) => (typeof value === 'string' ? value.trim() : value) };
}
