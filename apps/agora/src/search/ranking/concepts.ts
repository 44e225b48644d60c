import { completedStems, positionsIn, STOP_LEXEMES, type Term } from '#text';
import { type Concept, type Frequencies, messagesWith, rarity } from './bm25.js';

const MAX_COMPLETIONS = 6;
const LETTERS = /^\p{L}+$/u;

/** The words whose frequencies `conceptsOf` needs, besides those that the prefixes begin. */
export const wordsToCount = (terms: Term[]): string[] =>
  terms.flatMap(({ lexeme, prefix }) => [lexeme, ...(prefix ? completedStems(prefix) : [])]);

/** Gives each term the commonest of the words that it begins. */
export function conceptsOf(terms: Term[], frequencies: Frequencies): Concept[] {
  const count = (lexeme: string): number => messagesWith([lexeme], frequencies);
  const asked = new Set(terms.map(({ lexeme }) => lexeme));
  const others = [...frequencies.counts.keys()].filter(
    (word) => count(word) > 0 && !asked.has(word) && LETTERS.test(word),
  );
  return terms.map(({ lexeme, weight, prefix }) => {
    if (!prefix) return { lexeme, weight, completions: [] };
    const cutShort = count(lexeme) === 0 ? completedStems(prefix) : [];
    const completions = others
      .filter((word) => word.startsWith(prefix) || cutShort.includes(word))
      .sort((a, b) => count(b) - count(a) || (a < b ? -1 : 1));
    return { lexeme, weight, completions: completions.slice(0, MAX_COMPLETIONS) };
  });
}

const TITLE_WEIGHT = 3;
const CONSIDERED = 200;
const TELLING = 25;

/** A topic's most used words, with how often each is used. */
export function usesIn(title: string, text: string): Map<string, number> {
  const uses = new Map<string, number>();
  for (const [field, weight] of [
    [title, TITLE_WEIGHT],
    [text, 1],
  ] as const) {
    for (const [lexeme, places] of positionsIn(field).positions)
      if (!STOP_LEXEMES.has(lexeme)) uses.set(lexeme, (uses.get(lexeme) ?? 0) + weight * places.length);
  }
  return new Map([...uses].sort((a, b) => b[1] - a[1]).slice(0, CONSIDERED));
}

/** Those that tell most about it. A word that no other message has would find nothing, and comes last. */
export function tellingConcepts(uses: Map<string, number>, frequencies: Frequencies): Concept[] {
  const rated = [...uses].map(([lexeme, times]) => {
    const [weight, messages] = [1 + Math.log(times), messagesWith([lexeme], frequencies)];
    return {
      lexeme,
      weight,
      completions: [],
      worth: messages > 1 ? weight * rarity(messages, frequencies.total) : 0,
    };
  });
  return rated.sort((a, b) => b.worth - a.worth).slice(0, TELLING);
}
