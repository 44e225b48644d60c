import { stemmer } from 'stemmer';
import { firstCharacters } from './characters.js';
import { fold } from './fold.js';

/** Longer words are cut, in text and query alike, far below PostgreSQL's 2,046 bytes for a lexeme. */
const MAX_WORD = 100;

const LETTER = String.raw`[\p{L}\p{N}\p{M}]`;
// Scripts that put no space between words, and Korean, whose particles join the word before them.
const UNSPACED = String.raw`[\p{scx=Han}\p{scx=Hira}\p{scx=Kana}\p{sc=Hang}\p{sc=Thai}\p{sc=Laoo}\p{sc=Khmr}\p{sc=Mymr}]`;

const wordOf = (letter: string): string => String.raw`${letter}+(?:'${letter}+)*(?:\+\+|#(?!${letter}))?`;

const NON_ASCII = /[\u0080-\uffff]/;
const ASCII_TOKEN = new RegExp(wordOf('[a-z0-9]'), 'g');
const TOKEN = new RegExp(
  String.raw`[${LETTER}&&${UNSPACED}]+|${wordOf(`[${LETTER}--${UNSPACED}]`)}|\p{Extended_Pictographic}`,
  'gv',
);
const STARTS_UNSPACED = new RegExp(`^${UNSPACED}`, 'u');

/** Folded words (`it's` and `c++` are one each), emoji, and whole runs of unspaced script. */
export function tokenise(text: string): string[] {
  return (NON_ASCII.test(text) ? fold(text).match(TOKEN) : text.toLowerCase().match(ASCII_TOKEN)) ?? [];
}

export const isUnspaced = (token: string): boolean =>
  token.charCodeAt(0) > 0x7f && STARTS_UNSPACED.test(token);

// Stemming is most of the cost of indexing, and a few thousand words make up most text.
const stems = new Map<string, string>();
const MAX_STEMS = 20_000;
// V8 keeps a longer substring as a view of its parent, so caching it would keep the whole post in memory.
const MAX_CACHED_WORD = 12;

/** The form under which a word is indexed and looked up. */
export function stem(word: string): string {
  const known = stems.get(word);
  if (known !== undefined) return known;
  const cut = firstCharacters(word, MAX_WORD);
  const result = /^[a-z]+$/.test(cut) ? stemmer(cut) : cut;
  if (word.length <= MAX_CACHED_WORD) {
    if (stems.size >= MAX_STEMS) stems.clear();
    stems.set(word, result);
  }
  return result;
}
