import { createHash } from 'node:crypto';
import { unstorable } from './characters.js';
import { eachLexeme, queryLexemes, withoutEscapes } from './lexemes.js';
import { STOP_LEXEMES } from './stop-words.js';

/** Terms of a query after these are ignored. */
export const MAX_QUERY_TERMS = 32;

const MAX_POSITION = 16_383;
// Ranking compares every pair of positions, and further repeats add next to nothing to a rank.
const RANKED_POSITIONS = 16;
const MAX_POSITIONS = RANKED_POSITIONS + 255;
// PostgreSQL refuses a tsvector of 1 MiB; the rest is room for filters.
const MAX_VECTOR_BYTES = 1_000_000;
const MAX_FILTER_LENGTH = 200;

// No token holds `=`, so no text can forge one of these.
/** Every vector has this lexeme. Its position is the text's length in words. */
export const LENGTH_LEXEME = 'words=';
/** A word of the title. */
export const inTitle = (lexeme: string): string => `title=${lexeme}`;
/** A word that the text dwells on. These let the index give a common word's best matches without all the others. */
export const prominent = (lexeme: string): string => `much=${lexeme}`;
/** Holds a word's positions after the ranked ones, which only a phrase needs. */
export const repeated = (lexeme: string): string => `more=${lexeme}`;

/** Once in 8 words, twice in 42, three times in 76: a line on which BM25 scores equally. */
const isProminent = (times: number, length: number): boolean => length <= 34 * times - 26;

// Tokens never hold a backslash, so the apostrophe is all there is to escape.
export const quote = (lexeme: string): string =>
  `'${lexeme.includes("'") ? lexeme.replaceAll("'", "''") : lexeme}'`;

export const unquote = (quoted: string): string => quoted.slice(1, -1).replaceAll("''", "'");

/** Where each lexeme occurs, and the text's length in words. */
export function positionsIn(text: string): { positions: Map<string, number[]>; length: number } {
  const positions = new Map<string, number[]>();
  const plain = withoutEscapes(text);
  const length = eachLexeme(plain, (lexeme, position) => {
    const at = Math.min(position, MAX_POSITION);
    const seen = positions.get(lexeme);
    if (!seen) positions.set(lexeme, [at]);
    else if (seen.length < MAX_POSITIONS && seen.at(-1) !== at) seen.push(at);
  });
  // What looked like an escape may be a path, as in C:\new.
  if (plain !== text) {
    eachLexeme(text, (lexeme, position) => {
      if (!positions.has(lexeme)) positions.set(lexeme, [Math.min(length + 1 + position, MAX_POSITION)]);
    });
  }
  return { positions, length };
}

/** A tsvector literal with positions, for `$1::tsvector`. `title` names the words of the text that weigh more. */
export function searchTerms(text: string, title = ''): string {
  const { positions, length } = positionsIn(text);
  const entries = [`'${LENGTH_LEXEME}':${Math.min(length || 1, MAX_POSITION)}`];
  let bytes = 0;
  const add = (lexeme: string, at: number[]): void => {
    bytes += lexeme.length * 3 + 5 + 2 * at.length;
    if (bytes < MAX_VECTOR_BYTES)
      entries.push(at.length > 0 ? `${quote(lexeme)}:${at.length > 1 ? at.join() : at[0]}` : quote(lexeme));
  };

  for (const [lexeme, at] of positions)
    add(lexeme, at.length > RANKED_POSITIONS ? at.slice(0, RANKED_POSITIONS) : at);
  for (const [lexeme, at] of positions) {
    if (at.length > RANKED_POSITIONS) add(repeated(lexeme), at.slice(RANKED_POSITIONS));
    if (isProminent(Math.min(at.length, RANKED_POSITIONS), length) && !STOP_LEXEMES.has(lexeme))
      add(prominent(lexeme), []);
  }
  if (title) for (const lexeme of positionsIn(title).positions.keys()) add(inTitle(lexeme), [1]);
  return entries.join(' ');
}

/** The distinct lexemes that a query asks for. */
export const searchLexemes = (query: string): string[] =>
  [...new Set(queryLexemes(query))].slice(0, MAX_QUERY_TERMS);

/** A tsquery literal that asks for every term, for `$1::tsquery`. Null when nothing in the query is searchable. */
export function searchQuery(query: string): string | null {
  return searchLexemes(query).map(quote).join(' & ') || null;
}

/**
 * A lexeme that lets the text index answer a filter too. No token holds `=` or `~`, so no text can forge one.
 * Append it to a vector after a space and to a query after ` & `. The value is compared exactly.
 * Rank by the query without its filters: `ts_rank` scores the distance between terms, and these have no position.
 */
export function filterLexeme(kind: string, value: string): string {
  const fits = value.length <= MAX_FILTER_LENGTH && !value.includes('\\') && !unstorable(value);
  if (fits) return quote(`${kind}=${value}`);
  return quote(`${kind}~${createHash('sha256').update(value, 'utf16le').digest('hex')}`);
}
