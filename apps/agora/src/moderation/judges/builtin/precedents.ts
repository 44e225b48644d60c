import type { Lesson } from '../judge.js';
import { similarity } from './hash.js';

/** Texts that are nearly the same share some of their lowest hashes, so those are enough to find them. */
const KEYS = 8;
const CANDIDATES_PER_KEY = 16;
const NEAR_COPY = 0.7;

/** Remembers decided texts, so that a single verdict settles their copies. */
export class Precedents {
  private readonly byKey = new Map<number, { lesson: Lesson; order: number }[]>();
  private count = 0;

  /** Oldest first. */
  add(lesson: Lesson): void {
    const entry = { lesson, order: this.count++ };
    for (const key of lesson.features.slice(0, KEYS)) {
      this.byKey.set(key, [entry, ...(this.byKey.get(key) ?? [])].slice(0, CANDIDATES_PER_KEY));
    }
  }

  /** The newest lesson that fits. An approval fits only the same words, or spam could ride on approved text. */
  find(features: number[]): Lesson | undefined {
    const candidates = new Set(features.slice(0, KEYS).flatMap((key) => this.byKey.get(key) ?? []));
    return [...candidates]
      .sort((a, b) => b.order - a.order)
      .find(({ lesson }) => similarity(features, lesson.features) >= (lesson.spam ? NEAR_COPY : 1))?.lesson;
  }
}
