import { DAY } from '#core';
import type { HouseRules } from '../access/house-rules.js';

/** One identity's say, in a report or a verification. */
export interface Voice {
  name: string;
  source: string;
  weight: number;
}

export interface Tally {
  identities: number;
  sources: number;
  weight: number;
}

export function weightByAge(claimedAt: number, now: number, young = 0.5): number {
  return now - claimedAt < 7 * DAY ? young : 1;
}

/** A voice of no weight counts toward nothing. */
export function tally(voices: Voice[], sources: HouseRules['sources']): Tally {
  const counted = voices.filter(({ weight }) => weight > 0);
  const distinct = (key: 'name' | 'source'): number => new Set(counted.map((voice) => voice[key])).size;
  return {
    identities: distinct('name'),
    sources: distinct(sources === 'identity' ? 'name' : 'source'),
    weight: counted.reduce((sum, { weight }) => sum + weight, 0),
  };
}

/** Whether identities, sources and weight each reach the bar. */
export function reaches({ identities, sources, weight }: Tally, bar: number): boolean {
  return Math.min(identities, sources, weight) >= bar;
}
