import type { Lesson } from '../judge.js';
import { breather } from './breather.js';
import { signalsAmong } from './features.js';
import { scoreOf } from './rules.js';

/** Shown only spam, a model learns that ordinary words are spam. It waits for this many of each kind. */
const MIN_OF_EACH = 10;
const BUCKETS = 2 ** 20;
const EPOCHS = 12;
const RATE = 1;
/** Log odds for one point of score. */
const SHARPNESS = 2;
/** The share of a text's features that lessons must hold for the model to speak at full strength. */
const FAMILIAR = 0.65;

/**
 * Logistic regression that corrects the rules' score. It has no bias term, so a text unlike every lesson
 * keeps the score that the rules gave it.
 */
export class LearnedModel {
  private readonly weights = new Float32Array(BUCKETS);

  private readonly seen = new Uint8Array(BUCKETS);

  /** Null until the lessons are enough. The same lessons always give the same model. */
  static async train(lessons: Lesson[]): Promise<LearnedModel | null> {
    const spam = lessons.filter((lesson) => lesson.spam).length;
    if (Math.min(spam, lessons.length - spam) < MIN_OF_EACH) return null;
    // Approvals are the rarer lesson on a real forum, and must not be drowned.
    const spamWeight = Math.min(1, (lessons.length - spam) / spam);
    const model = new LearnedModel();
    const breathe = breather();
    const examples = [];
    for (const [index, lesson] of lessons.entries()) {
      const rules = scoreOf(signalsAmong(lesson.features));
      examples.push({ ...lesson, rules, position: Math.imul(index, 0x9e3779b1) });
      await breathe();
    }
    // Verdicts arrive in streaks, and the descent needs them mixed.
    examples.sort((a, b) => a.position - b.position);
    for (let epoch = 0; epoch < EPOCHS; epoch++) {
      for (const { features, rules, spam } of examples) {
        const belief = 1 / (1 + Math.exp(-SHARPNESS * (rules + model.sum(features) - 1)));
        model.nudge(features, RATE * (spam ? spamWeight * (1 - belief) : -belief));
        await breathe();
      }
    }
    return model;
  }

  /** What to add to the rules' score. */
  correction(features: number[]): number {
    const known = features.filter((feature) => this.seen[feature & (BUCKETS - 1)]).length;
    // Of a text on a subject it was never taught, the model knows only the common words.
    return this.sum(features) * Math.min(1, known / (features.length || 1) / FAMILIAR) ** 2;
  }

  private sum(features: number[]): number {
    let sum = 0;
    for (const feature of features) sum += this.weights[feature & (BUCKETS - 1)] ?? 0;
    return sum / Math.sqrt(features.length || 1);
  }

  private nudge(features: number[], amount: number): void {
    const step = amount / Math.sqrt(features.length);
    for (const feature of features) {
      const bucket = feature & (BUCKETS - 1);
      this.seen[bucket] = 1;
      this.weights[bucket] = (this.weights[bucket] ?? 0) + step;
    }
  }
}
