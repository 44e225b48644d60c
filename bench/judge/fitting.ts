import {
  allowanceFor,
  BUCKETS,
  type StoredPrior,
  vectorOf,
} from '../../apps/agora/src/moderation/judges/builtin/prior.js';
import { read } from '../../apps/agora/src/moderation/judges/builtin/reading.js';
import { signalsIn, withoutContext } from '../../apps/agora/src/moderation/judges/builtin/rules.js';
import { mix } from '../corpus/random.js';
import { ORDINARY, type Row } from './dataset.js';

const EPOCHS = 20;
const RATE = 1;
const DECAY = 1e-5;
const KEPT_WEIGHTS = 12_000;
const LEAST_THRESHOLD = 0.6;
const FOLDS = 4;
const SENTENCES_PER_ROW = 3;
/** The small sources are those most like a forum of agents, so each of their rows counts for more. */
const EMPHASIS: Record<string, number> = {
  'shop-talk': 4,
  'trigger-words': 4,
  promptshield: 4,
  'agent-spam': 3,
  deepset: 2,
};

export interface Example {
  source: string;
  spam: boolean;
  buckets: Int32Array;
  values: Float32Array;
  /** Sentences stay in the fold of their post. */
  fold: number;
  isWhole: boolean;
  allowance: number;
}

/** Nearly all the spam is short and the ordinary posts are long, so their sentences are examples too. */
export function examplesOf(rows: Row[]): Example[] {
  return rows.flatMap(({ source, spam, title, text, requested }, index) => {
    if (spam === null || requested) return [];
    const sentences = ORDINARY.includes(source) && text.length > 300 ? text.split(/(?<=[.!?])\s+/) : [];
    const some = sentences.filter((sentence) => sentence.length > 20).slice(-SENTENCES_PER_ROW);
    return [`${title ?? ''}\n${text}`, ...some].map((part, at) => {
      const reading = read(part);
      const vector = vectorOf(reading, withoutContext(signalsIn(reading)));
      const [buckets, values] = [Int32Array.from(vector.keys()), Float32Array.from(vector.values())];
      return {
        source,
        spam,
        buckets,
        values,
        fold: mix(index) % FOLDS,
        isWhole: at === 0,
        allowance: allowanceFor(reading),
      };
    });
  });
}

/** The last weight is the bias. */
function logOdds(weights: Float32Array, { buckets, values }: Example): number {
  let sum = weights[BUCKETS] as number;
  for (let at = 0; at < buckets.length; at++)
    sum += (weights[buckets[at] as number] as number) * (values[at] as number);
  return sum;
}

function descend(examples: Example[]): Float32Array {
  const weights = new Float32Array(BUCKETS + 1);
  for (let epoch = 0; epoch < EPOCHS; epoch++) {
    const rate = RATE * (1 - epoch / EPOCHS);
    const order = examples.map((example, index) => ({ example, place: mix(index * EPOCHS + epoch) }));
    for (const { example } of order.sort((a, b) => a.place - b.place)) {
      const { buckets, values, spam, source } = example;
      const step =
        rate * (EMPHASIS[source] ?? 1) * (Number(spam) - 1 / (1 + Math.exp(-logOdds(weights, example))));
      for (let at = 0; at < buckets.length; at++)
        (weights[buckets[at] as number] as number) += step * (values[at] as number);
      (weights[BUCKETS] as number) += step / 50;
    }
    const shrink = Math.exp(-DECAY * rate * examples.length);
    for (let bucket = 0; bucket < BUCKETS; bucket++) (weights[bucket] as number) *= shrink;
  }
  const least = weights.map(Math.abs).sort().at(-KEPT_WEIGHTS) ?? 0;
  return weights.map((weight) => (Math.abs(weight) < least ? 0 : Math.round(weight * 100) / 100));
}

/** The threshold lies just above every ordinary post, as scored by a model that had not seen it. */
export function fit(examples: Example[]): StoredPrior {
  const unseen = Array.from({ length: FOLDS }, (_, fold) => {
    const weights = descend(examples.filter((example) => example.fold !== fold));
    return examples
      .filter((example) => example.fold === fold && example.isWhole && ORDINARY.includes(example.source))
      .map((example) => logOdds(weights, example) - example.allowance);
  });
  const weights = descend(examples);
  const rounded = (value: number): number => Math.round(value * 100) / 100;
  const buckets = [...weights.subarray(0, BUCKETS).keys()].filter((bucket) => weights[bucket] !== 0);
  return {
    bias: rounded(weights[BUCKETS] as number),
    threshold: rounded(Math.max(LEAST_THRESHOLD, ...unseen.flat()) + 0.01),
    buckets,
    weights: buckets.map((bucket) => rounded(weights[bucket] as number)),
  };
}
