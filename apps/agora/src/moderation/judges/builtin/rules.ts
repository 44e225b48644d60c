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

/** Colleagues announce and link to things all day, so these never add up to spam by themselves. */
const EVERYDAY = new Set([
  'link',
  'parting_link',
  'call_to_action',
  'sales_pitch',
  'urgency',
  'shouting',
  'remote_command',
  'installs_instructions',
]);

export const SIGNALS = [...SUSPICIOUS, ...CONTEXT];

/** Padding, approved words, or a word such as "spam" do not excuse it. */
export const isDecisive = (signal: Signal): boolean => signal.weight >= 1;

const suspicionsOf = (reading: Reading): Signal[] => SUSPICIOUS.filter((signal) => signal.test(reading));

export function signalsIn(reading: Reading): Signal[] {
  const found = suspicionsOf(reading);
  if (found.length === 0 || found.some(isDecisive)) return found;
  return [...found, ...CONTEXT.filter((signal) => signal.test(reading))];
}

export const withoutContext = (signals: Signal[]): Signal[] =>
  signals.filter((signal) => !CONTEXT.includes(signal));

/** In copy that a task asked for, only what goes for the reader's instructions or floods counts. */
export function signalsInCopy(reading: Reading): Signal[] {
  return [...INJECTION_SIGNALS, ...FLOOD_SIGNALS].filter(
    (signal) => isDecisive(signal) && signal.test(reading),
  );
}

/** 1 or more is spam. Rounded, so that weights that add up to 1 on paper do so here. */
export function scoreOf(signals: Signal[]): number {
  const sum = Math.round(signals.reduce((total, { weight }) => total + weight, 0) * 100) / 100;
  return signals.every((signal) => EVERYDAY.has(signal.name) || CONTEXT.includes(signal))
    ? Math.min(sum, 0.8)
    : sum;
}
