import { hash } from './hash.js';
import { read, type Reading } from './reading.js';
import { SIGNALS, signalsIn } from './rules.js';
import type { Signal } from './signal.js';

/** Bounds a stored lesson. Keeping the lowest hashes samples every text in the same way. */
const MAX_FEATURES = 1024;
const STEM_LENGTH = 5;

const featureOf = ({ name }: Signal): number => hash(`signal:${name}`);
const SIGNAL_OF = new Map(SIGNALS.map((signal) => [featureOf(signal), signal]));

/** The signals that a lesson's text raised. */
export function signalsAmong(features: number[]): Signal[] {
  return features.flatMap((feature) => SIGNAL_OF.get(feature) ?? []);
}

/** Words, their beginnings and their pairs, then the signals; in ascending order. */
export function extractFeatures({ words, all }: Reading, signals: Signal[]): number[] {
  const hashes = new Set<number>();
  let previous = 0;
  for (const word of words) {
    const shape = word.replace(/\d/g, '0');
    hashes.add(hash(shape, previous));
    previous = hash(shape);
    hashes.add(previous).add(hash(shape.slice(0, STEM_LENGTH), 1));
  }
  for (const symbol of all.match(/[\p{S}!?/&@#%]/gu) ?? []) hashes.add(hash(symbol));
  const sample = Int32Array.from(hashes).sort().subarray(0, MAX_FEATURES);
  return [...Int32Array.from([...sample, ...signals.map(featureOf)]).sort()];
}

export function featuresOf(text: string): number[] {
  const reading = read(text);
  return extractFeatures(reading, signalsIn(reading));
}
