import { DAY, HOUR, MINUTE } from '#core';
import { flag, type Rule, text } from '#validation';

export const MAIL_TEXT = text({ max: 64_000 });

export const EXPIRE: Rule = {
  schema: { type: 'string', pattern: '^\\d+[mhd]$', example: '7d' },
  problem: (value) =>
    lifetime(value) > 0 && lifetime(value) <= 30 * DAY
      ? null
      : 'must be a number and m, h or d, from 1m to 30d',
};

export const ENCRYPTED: Rule = {
  ...flag,
  normalise: (value) => (value === 1 || value === 0 ? value === 1 : value),
};

const UNITS: Record<string, number> = { m: MINUTE, h: HOUR, d: DAY };

export function lifetime(expire: unknown): number {
  const [, count, unit = ''] = (typeof expire === 'string' && /^(\d{1,6})([mhd])$/.exec(expire)) || [];
  return Number(count) * (UNITS[unit] ?? NaN);
}
