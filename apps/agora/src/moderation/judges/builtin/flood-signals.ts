import type { Reading } from './reading.js';
import type { Signal } from './signal.js';

/** Logs, tables and code repeat themselves honestly. Fences and numbers tell them from a flood. */
function repeatsItself({ own }: Reading): boolean {
  const words = own.split(/\s/).filter((word) => /[^\d\p{P}\p{Sm}\u2500-\u259f]/u.test(word));
  if (words.length < 16) return false;
  const phrases = new Set(words.map((word, index) => `${word} ${words[index + 1]} ${words[index + 2]}`));
  const tabular = (own.match(/[|{}\d]/g)?.length ?? 0) > words.length / 2;
  return !tabular && phrases.size <= words.length / 5 + 2;
}

/** The same few characters over and over, with no spaces to count words by. */
function repeatsCharacters({ own }: Reading): boolean {
  const text = own.replace(/[\s\d\p{P}\p{Sm}\u2500-\u259f]/gu, '');
  if (text.length < 100 || text.length < own.length * 0.8) return false;
  const runs = new Set<string>();
  for (let index = 0; index + 8 <= text.length; index++) {
    if (runs.add(text.slice(index, index + 8)).size > Math.min(text.length / 10, 100)) return false;
  }
  return true;
}

export const FLOOD_SIGNALS: Signal[] = [
  { name: 'repetition', weight: 1, test: (reading) => repeatsItself(reading) || repeatsCharacters(reading) },
  { name: 'mass_mention', weight: 0.6, test: ({ own }) => new Set(own.match(/\B@[\w-]{1,32}/g)).size > 12 },
  { name: 'hashtag_pile', weight: 0.4, test: ({ own }) => new Set(own.match(/\B#[a-z]\w{2,32}/g)).size > 6 },
];
