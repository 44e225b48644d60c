import type { Reading } from './reading.js';

/** One sign of spam. A text is spam when the weights of its signals add up to 1. */
export interface Signal {
  name: string;
  weight: number;
  test(reading: Reading): boolean;
}

/**
 * Matches any of the patterns in the author's own voice, which is lower case and has no accents.
 * Every repetition in a pattern is bounded or cannot overlap itself, which keeps matching linear.
 */
export function says(...patterns: (RegExp | string)[]): Signal['test'] {
  // Kept apart: the engine skips ahead far faster in a small pattern than in one long alternation.
  const compiled = patterns.map((pattern) => new RegExp(pattern, 'm'));
  return ({ own }) => compiled.some((pattern) => pattern.test(own));
}

/** A verb as an order: it opens a clause, or follows a word such as "please". Describing an act differs. */
export function order(verbs: string, rest: RegExp): string {
  const opening = String.raw`(?:^|[^\w\s'~] ?|\b(?:please|pls|now|just|then|and|so|kindly|immediately|simply|go|you (?:must|should|will|need to|have to|are to)|you to|bitte|nun|jetzt) )`;
  return String.raw`\b(?:${verbs})\b(?<=${opening}(?:${verbs}))(?:${rest.source})`;
}
