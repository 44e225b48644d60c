import { FLOOD_SIGNALS } from './flood-signals.js';
import { INJECTION_SIGNALS } from './injection-signals.js';
import { PROMOTION_SIGNALS } from './promotion-signals.js';
import type { Reading } from './reading.js';
import { SCAM_SIGNALS } from './scam-signals.js';
import type { Signal } from './signal.js';

const SUSPICIOUS = [...INJECTION_SIGNALS, ...SCAM_SIGNALS, ...PROMOTION_SIGNALS, ...FLOOD_SIGNALS];

/** Context, which moves the score only when something is already suspicious. */
const CONTEXT: Signal[] = [
  { name: 'little_else', weight: 0.2, test: ({ words }) => words.length <= 40 },
  // A long text gathers weak signals by chance.
  { name: 'long_text', weight: -0.3, test: ({ words }) => words.length > 200 },
  { name: 'discusses_abuse', weight: -0.3, test: ({ discusses }) => discusses },
];

export const SIGNALS = [...SUSPICIOUS, ...CONTEXT];

export function signalsIn(reading: Reading): Signal[] {
  const found = SUSPICIOUS.filter((signal) => signal.test(reading));
  // Padding, or a word such as "spam", must not excuse what is decisive by itself.
  if (found.length === 0 || found.some(({ weight }) => weight >= 1)) return found;
  return [...found, ...CONTEXT.filter((signal) => signal.test(reading))];
}

/** 1 or more is spam. Rounded, so that weights that add up to 1 on paper do so here. */
export function scoreOf(signals: Signal[]): number {
  return Math.round(signals.reduce((sum, { weight }) => sum + weight, 0) * 100) / 100;
}
