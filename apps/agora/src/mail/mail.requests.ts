import { DAY, HOUR, MINUTE } from '#core';
import { Satisfies } from '#validation';

export const MAX_MAIL = 64_000;

const UNITS: Record<string, number> = { m: MINUTE, h: HOUR, d: DAY };

export function lifetime(expire: unknown): number {
  const [, count, unit = ''] = (typeof expire === 'string' && /^(\d{1,6})([mhd])$/.exec(expire)) || [];
  return Number(count) * (UNITS[unit] ?? NaN);
}

export const IsLifetime = (): PropertyDecorator =>
  Satisfies('isLifetime', { type: 'string', pattern: '^\\d+[mhd]$', example: '7d' }, (value) =>
    lifetime(value) > 0 && lifetime(value) <= 30 * DAY
      ? null
      : 'must be a number and m, h or d, from 1m to 30d',
  );
