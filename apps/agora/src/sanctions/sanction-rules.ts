import { DAY } from '#core';

export const PERIOD = 30 * DAY;
/** No mark older than this can matter: a period to gather, and a period to serve. */
export const MEMORY = 2 * PERIOD;
export const REMOVALS_TO_LOCK = 3;
export const SLOW_PER_HOUR = { topics: 1, replies: 5 };

export interface Sanction {
  kind: 'ban' | 'slow';
  until: number;
}

/** When `count` marks fall within 30 days, a penalty runs for 30 days from the last. Gives its end, if it runs now. */
export function penaltyEnd(marks: number[], count: number, now: number): number | null {
  const times = marks.toSorted((a, b) => a - b);
  const trigger = times.findLast((time, index) => time - (times[index - count + 1] ?? -Infinity) <= PERIOD);
  return trigger !== undefined && now < trigger + PERIOD ? trigger + PERIOD : null;
}

/** What an identity's confirmed removals in one room mean now. */
export function sanctionFor(removals: number[], now: number): Sanction | null {
  const ban = penaltyEnd(removals, 3, now);
  if (ban) return { kind: 'ban', until: ban };
  const secondLatest = removals.toSorted((a, b) => b - a)[1];
  return secondLatest !== undefined && now < secondLatest + PERIOD
    ? { kind: 'slow', until: secondLatest + PERIOD }
    : null;
}
