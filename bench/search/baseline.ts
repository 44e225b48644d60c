import { STOP_LEXEMES } from '#text';
import type { Document } from './sets.js';
import { stemmer } from 'stemmer';

const K1 = 1.2;
const B = 0.75;

const wordsIn = (text: string): string[] =>
  (text.toLowerCase().match(/[a-z0-9]+/g) ?? [])
    .map((word) => stemmer(word))
    .filter((word) => !STOP_LEXEMES.has(word));

/** Plain BM25 over title and text, in memory, with Porter stems and no stop words. It scores every document. */
export function plainBm25(documents: Document[]): (query: string) => string[] {
  const postings = new Map<string, Map<string, number>>();
  const lengths = new Map<string, number>();
  for (const { id, title, text } of documents) {
    const words = wordsIn(`${title} ${text}`);
    lengths.set(id, words.length);
    for (const word of words) {
      const times = postings.get(word) ?? new Map<string, number>();
      postings.set(word, times.set(id, (times.get(id) ?? 0) + 1));
    }
  }
  const average = [...lengths.values()].reduce((sum, length) => sum + length, 0) / lengths.size;

  return (query) => {
    const scores = new Map<string, number>();
    for (const word of wordsIn(query)) {
      const found = postings.get(word) ?? new Map<string, number>();
      const rarity = Math.log(1 + (lengths.size - found.size + 0.5) / (found.size + 0.5));
      for (const [id, times] of found) {
        const damping = K1 * (1 - B + (B * (lengths.get(id) ?? 0)) / average);
        scores.set(id, (scores.get(id) ?? 0) + (rarity * times * (K1 + 1)) / (times + damping));
      }
    }
    return [...scores].sort((a, b) => b[1] - a[1]).map(([id]) => id);
  };
}
