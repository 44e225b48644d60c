import { inTitle, LENGTH_LEXEME } from '#text';

export interface Frequencies {
  total: number;
  counts: ReadonlyMap<string, number>;
}

/** One word of a question, and the longer words that also count for it. */
export interface Concept {
  lexeme: string;
  weight: number;
  completions: string[];
}

export interface Candidate {
  seq: number;
  positions: ReadonlyMap<string, number[]>;
}

export interface Scored {
  seq: number;
  score: number;
}

// The usual values for BM25.
const K1 = 1.2;
const B = 0.75;
/** A word in the title counts as this many more in the text. */
const TITLE = 2;
const COMPLETION = 0.5;
/** For two words that follow one another in the text as they do in the question. */
const ADJACENT = 0.25;

const NOWHERE: number[] = [];

export const rarity = (messages: number, total: number): number =>
  Math.log(1 + (Math.max(total - messages, 0) + 0.5) / (messages + 0.5));

export const formsOf = ({ lexeme, completions }: Concept): string[] => [lexeme, ...completions];

export const messagesWith = (lexemes: string[], { counts }: Frequencies): number =>
  lexemes.reduce((sum, lexeme) => sum + (counts.get(lexeme) ?? 0), 0);

export const bestFirst = (a: Scored, b: Scored): number => b.score - a.score || b.seq - a.seq;

/** BM25, with credit for the title and for words in sequence. Lengths are measured against the other candidates'. */
export function rank(
  concepts: Concept[],
  candidates: Candidate[],
  frequencies: Frequencies,
  ordered: boolean,
): Scored[] {
  const lengths = candidates.map(({ positions }) => positions.get(LENGTH_LEXEME)?.[0]);
  const known = lengths.filter((length) => length !== undefined);
  const average = known.reduce((sum, length) => sum + length, 0) / known.length || 1;
  const total = Math.max(frequencies.total, candidates.length);
  const terms = concepts.map((concept) => {
    // The counts may lag, but a word is in no fewer messages than were seen.
    const seen = candidates.filter(({ positions }) => positions.has(concept.lexeme)).length;
    const own = Math.max(seen, messagesWith([concept.lexeme], frequencies));
    return {
      ...concept,
      title: inTitle(concept.lexeme),
      exact: concept.weight * rarity(own, total),
      begun:
        concept.weight * COMPLETION * rarity(own + messagesWith(concept.completions, frequencies), total),
    };
  });

  const scored = candidates.map(({ seq, positions }, index) => {
    const damping = K1 * (1 - B + (B * (lengths[index] ?? average)) / average);
    const saturated = (times: number): number => (times * (K1 + 1)) / (times + damping);
    let score = 0;
    let before = { places: NOWHERE, exact: 0 };
    for (const { lexeme, completions, title, exact, begun } of terms) {
      let longer = NOWHERE;
      for (const each of completions)
        if (positions.has(each)) longer = longer.concat(positions.get(each) ?? NOWHERE);
      let places = positions.get(lexeme) ?? NOWHERE;
      // A piece shares its word's position: "PostgreSQL" only begins with "postgres".
      if (longer.length > 0) places = places.filter((place) => !longer.includes(place));
      const titled = positions.has(title) ? TITLE : 0;
      if (places.length > 0) {
        score += exact * saturated(places.length + titled + COMPLETION * longer.length);
        const pairs = ordered ? before.places.filter((place) => places.includes(place + 1)).length : 0;
        score += ADJACENT * Math.min(exact, before.exact) * saturated(pairs);
      } else if (longer.length > 0) {
        score +=
          begun *
          saturated(longer.length + (completions.some((each) => positions.has(inTitle(each))) ? TITLE : 0));
      }
      before = { places, exact };
    }
    return { seq, score };
  });
  return scored.sort(bestFirst);
}
