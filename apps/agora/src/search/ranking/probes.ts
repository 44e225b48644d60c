import { inTitle, prominent, quote } from '#text';
import { ERA } from '../../messages/search-index.js';
import { type Concept, formsOf, type Frequencies, messagesWith } from './bm25.js';

/** One look at the index for candidates. */
export interface Probe {
  /** A tsquery. */
  query: string;
  /** Of more matches than this, the newest are taken. */
  most: number;
  /** Whether it is known to have few matches. */
  few: boolean;
  /** It is only expected to have few. If it has more than it may take, they are set aside for the later looks. */
  guess?: true;
  /** It is skipped once there are this many candidates. */
  unless: number;
}

/** What is left out of the best hits cannot be made up for, so no search stops with fewer candidates than hits. */
export const MAX_HITS = 200;
/** A filter that leaves no more messages than this has all its matches scored. */
export const ALL_SCORED = 2000;
/** So many expected matches seldom leave a search short of hits. */
const AMPLE = 3 * MAX_HITS;
/** Messages with common words only are looked for by the few rarest of those. */
const PAIRED = 5;

const anyOf = (lexemes: string[]): string => `(${lexemes.map(quote).join(' | ')})`;
const matching = (concepts: Concept[]): string => anyOf(concepts.flatMap(formsOf));

/**
 * Where to look for a question's best matches without reading all of them. Every message with one of its rarest words
 * is a candidate, as far as `budget` goes. The other words add the messages that have most of them, or dwell on one.
 */
export function planProbes(
  concepts: Concept[],
  frequencies: Frequencies,
  budget: number,
  filtered: number,
): Probe[] {
  const count = (concept: Concept): number => messagesWith(formsOf(concept), frequencies);
  if (filtered <= ALL_SCORED)
    return [{ query: matching(concepts), most: 2 * ALL_SCORED, few: true, unless: Infinity }];

  const sorted = concepts.toSorted((a, b) => count(a) - count(b));
  const within = (most: number, spent = 0): Concept[] =>
    sorted.filter((concept) => (spent += count(concept)) <= most);
  const rare = within(budget);
  const common = sorted.slice(rare.length);
  const probes: Probe[] = [];
  const look = (query: string, most: number, unless: number): number =>
    probes.push({ query, most, few: false, unless });

  if (rare.length > 0)
    probes.push({ query: matching(rare), most: 2 * ALL_SCORED, few: true, unless: Infinity });
  if (common.length === 0) return probes;
  // More words are rare behind a narrow filter, unless they gather there. Even then it fetches no more than an era.
  const share = filtered / frequencies.total;
  const rareHere = within(Math.min(AMPLE / share, filtered <= ERA ? Infinity : ERA)).slice(rare.length);
  if (rareHere.length > 0)
    probes.push({ query: matching(rareHere), most: ALL_SCORED, few: true, guess: true, unless: MAX_HITS });
  const leading = common.slice(0, PAIRED);
  const pairs = leading
    .slice(0, -1)
    .map((first, at) => `${matching([first])} & ${matching(leading.slice(at + 1))}`);
  // When a few words are all there is to go by, having them together may well outweigh having a rarer one.
  const enough = concepts.length <= PAIRED ? Infinity : MAX_HITS;
  if (leading.length > 2) look(leading.map((each) => matching([each])).join(' & '), budget / 2, enough);
  if (leading.length > 1) look(pairs.join(' | '), budget, enough);
  look(anyOf(leading.flatMap(formsOf).flatMap((form) => [prominent(form), inTitle(form)])), budget, enough);
  if (common.length > 1) look(matching(leading.slice(0, 1)), budget, MAX_HITS);
  look(matching(common), budget, MAX_HITS);
  return probes;
}
