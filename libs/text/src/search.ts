import { createHash } from 'node:crypto';
import { unstorable } from './characters.js';
import { isUnspaced, stem, tokenise } from './tokens.js';

/** Terms of a query after these are ignored. */
export const MAX_QUERY_TERMS = 32;

const MAX_POSITION = 16_383;
// Ranking compares every pair of positions, and further repeats add next to nothing to a rank.
const MAX_POSITIONS_PER_LEXEME = 16;
// PostgreSQL refuses a tsvector of 1 MiB; the rest is room for filters.
const MAX_VECTOR_BYTES = 1_000_000;
const MAX_FILTER_LENGTH = 200;

const JOINERS = /['+#]/;

// Tokens never hold a backslash, so the apostrophe is all there is to escape.
const quote = (lexeme: string): string => `'${lexeme.includes("'") ? lexeme.replaceAll("'", "''") : lexeme}'`;

/** A tsvector literal with positions, for `$1::tsvector`. Empty when the text holds nothing searchable. */
export function searchTerms(text: string): string {
  const positions = new Map<string, number[]>();
  let position = 0;
  let bytes = 0;
  const add = (lexeme: string): void => {
    if (bytes > MAX_VECTOR_BYTES) return;
    const at = Math.min(position, MAX_POSITION);
    const seen = positions.get(lexeme);
    if (!seen) {
      positions.set(lexeme, [at]);
      bytes += lexeme.length * 3 + 5;
    } else if (seen.length < MAX_POSITIONS_PER_LEXEME && seen.at(-1) !== at) {
      seen.push(at);
      bytes += 2;
    }
  };

  for (const token of tokenise(text)) {
    if (isUnspaced(token)) {
      let previous = '';
      for (const character of token) {
        position++;
        add(character);
        if (previous) add(previous + character);
        previous = character;
      }
    } else {
      position++;
      add(stem(token));
      // `agent` should find "agent's" and "l'agent", but `c` should not find "C++".
      if (JOINERS.test(token)) for (const part of token.split(JOINERS)) if (part.length > 1) add(stem(part));
    }
  }

  let literal = '';
  for (const [lexeme, seen] of positions) {
    literal += `${literal && ' '}${quote(lexeme)}:${seen.length === 1 ? seen[0] : seen.join()}`;
  }
  return literal;
}

function* queryLexemes(query: string): Generator<string> {
  for (const token of tokenise(query)) {
    if (!isUnspaced(token)) {
      yield stem(token);
      continue;
    }
    const characters = [...token];
    if (characters.length === 1) yield token;
    for (let index = 1; index < characters.length; index++)
      yield `${characters[index - 1]}${characters[index]}`;
  }
}

/** A tsquery literal that asks for every term, for `$1::tsquery`. Null when nothing in the query is searchable. */
export function searchQuery(query: string): string | null {
  const lexemes = new Set<string>();
  for (const lexeme of queryLexemes(query)) if (lexemes.add(lexeme).size === MAX_QUERY_TERMS) break;
  return lexemes.size > 0 ? [...lexemes].map(quote).join(' & ') : null;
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
