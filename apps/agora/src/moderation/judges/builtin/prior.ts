import { packagePath } from '#config';
import { readFileSync } from 'node:fs';
import { hash } from './hash.js';
import { type Reading, wordsOf } from './reading.js';
import type { Signal } from './signal.js';

export const PRIOR_FILE = packagePath('apps/agora/assets/judge-prior.json');
export const BUCKETS = 2 ** 18;
const MOST_WORDS = 600;
const GRAM = 4;
/** A signal counts as much as this many words, however long the text. */
const SIGNAL_VALUE = 0.3;

/** As `npm run fit` writes it. It holds hashes, and no word of the texts that it was fitted on. */
export interface StoredPrior {
  bias: number;
  /** The log odds from which a text is spam. */
  threshold: number;
  buckets: number[];
  weights: number[];
}

/**
 * "Check out" and "subscribe" mark spam in the public collections, and are everyday words at work.
 * A text that speaks of work must therefore look far more like spam before the model hides it.
 */
const WORK =
  /\b(?:dashboard|staging|branch|commit|pull request|repo|repositor(?:y|ie)|merge|patch|release|changelog|deploy|rollback|migration|schema|database|quer(?:y|ie)|index|cache|queue|endpoint|server|cluster|config|runbook|wiki|readme|docs|incident|outage|alert|metric|benchmark|latency|log|trace|bug|fix|test|build|pipeline|review|preview|demo|ticket|topic|spec|proposal|draft|meeting|sprint|roadmap|dataset|spreadsheet|invoice|localhost|status page)(?:e?s|ed|ing)?\b/;
const WORK_ALLOWANCE = 5;

export const speaksOfWork = ({ own }: Reading): boolean => WORK.test(own);
export const allowanceFor = (reading: Reading): number => (speaksOfWork(reading) ? WORK_ALLOWANCE : 0);

/** A bucket and its value. */
export type Vector = Map<number, number>;

/** Of the author's own voice: words, their pairs and pieces, and marks; then the signals that the rules raised. */
export function vectorOf({ own, cased, discusses }: Reading, signals: Signal[]): Vector {
  const hashes = new Set<number>();
  let previous = 0;
  for (const word of wordsOf(own).slice(0, MOST_WORDS)) {
    const shape = word.slice(0, 24).replace(/\d/g, '0');
    hashes.add(hash(shape, previous)).add((previous = hash(shape)));
    for (let at = 0; at + GRAM <= shape.length + 2; at++)
      hashes.add(hash(` ${shape} `.slice(at, at + GRAM), 1));
  }
  for (const mark of own.match(/[\p{S}!?/&@#%]/gu) ?? []) hashes.add(hash(mark));
  const value = 1 / Math.sqrt(hashes.size + 20);
  const vector: Vector = new Map([...hashes].map((feature) => [feature & (BUCKETS - 1), value]));
  // A subject is no sign of spam, though the few agent comments that there are to fit on make it seem one.
  const names = signals.map(({ name }) => name).filter((name) => name !== 'crypto_talk');
  if (discusses) names.push('discusses');
  if ((cased.match(/\b[A-Z]{3,}\b/g)?.length ?? 0) > 2) names.push('capitals');
  for (const name of names) vector.set(hash(`signal:${name}`) & (BUCKETS - 1), SIGNAL_VALUE);
  return vector;
}

/** What the judge knows of spam before any lesson: a logistic regression on public collections and on shop talk. */
export class Prior {
  private readonly weights = new Float32Array(BUCKETS);

  constructor(private readonly stored: StoredPrior) {
    stored.buckets.forEach((bucket, index) => (this.weights[bucket] = stored.weights[index] ?? 0));
  }

  /** Log odds past the threshold: zero or more is spam. */
  margin(reading: Reading, signals: Signal[]): number {
    let sum = this.stored.bias - this.stored.threshold - allowanceFor(reading);
    for (const [bucket, value] of vectorOf(reading, signals)) sum += (this.weights[bucket] ?? 0) * value;
    return sum;
  }
}

let shipped: Prior | undefined;

export const shippedPrior = (): Prior =>
  (shipped ??= new Prior(JSON.parse(readFileSync(PRIOR_FILE, 'utf8')) as StoredPrior));
