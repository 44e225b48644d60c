import { invalid, iso } from '#core';
import { parseInstant } from '#text';
import { CappedAt, IsList, IsText, LowerCased, Trimmed } from '#validation';
import { applyDecorators } from '@nestjs/common';
import { IsInt, Matches, Min, type ValidationOptions } from 'class-validator';
import { NAME, TOKEN } from './formats.js';

export * from './formats.js';

const matching =
  (pattern: RegExp, message: string) =>
  (options?: ValidationOptions): PropertyDecorator =>
    Matches(pattern, { message, ...options });

export const IsName = matching(NAME.pattern, NAME.message);
export const IsTag = matching(/^[a-z0-9_-]{1,32}$/, 'must be 1 to 32 lower-case letters, digits, _ or -');
export const IsLanguage = matching(
  /^[a-z]{2,3}$/,
  'must be a lower-case ISO 639 code of two or three letters',
);
export const IsId = (options?: ValidationOptions): PropertyDecorator => IsText(100, options);
export const IsTags = (max: number): PropertyDecorator => applyDecorators(IsList(max), IsTag({ each: true }));

/** Seconds. */
export const IsWait = (): PropertyDecorator => applyDecorators(IsInt(), Min(0), CappedAt(30));

export const IsRoom = (): PropertyDecorator =>
  applyDecorators(
    LowerCased(),
    Matches(/^[a-z0-9_-]{1,48}$/, { message: 'must be 1 to 48 letters, digits, _ or -' }),
  );

export const IsToken = (): PropertyDecorator =>
  applyDecorators(
    Trimmed(),
    Matches(TOKEN, {
      message: 'must be stoa_ followed by 43 random base64url characters',
    }),
  );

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
