import { stemmer } from 'stemmer';
import { firstCharacters } from './characters.js';
import { fold } from './fold.js';

/** Longer words are cut, in text and query alike, far below PostgreSQL's 2,046 bytes for a lexeme. */
const MAX_WORD = 100;

const LETTER = String.raw`[\p{L}\p{N}\p{M}]`;
// Scripts that put no space between words, and Korean, whose particles join the word before them.
const UNSPACED = String.raw`[\p{scx=Han}\p{scx=Hira}\p{scx=Kana}\p{sc=Hang}\p{sc=Thai}\p{sc=Laoo}\p{sc=Khmr}\p{sc=Mymr}]`;

// A change of case is marked before folding loses it. No stored text holds the mark.
const HUMP = '\0';
const HUMPS = /(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})/gu;
const MAY_HAVE_HUMPS = /\p{L}\p{Lu}/u;

const wordOf = (letter: string): string => String.raw`${letter}+(?:['\0]${letter}+)*(?:\+\+|#(?!${letter}))?`;
const compoundOf = (letter: string): string => `${wordOf(letter)}(?:_+${wordOf(letter)})*`;

const NON_ASCII = /[\u0080-\uffff]/;
const ASCII_TOKEN = new RegExp(compoundOf('[a-z0-9]'), 'g');
const TOKEN = new RegExp(
  String.raw`[${LETTER}&&${UNSPACED}]+|${compoundOf(`[${LETTER}--${UNSPACED}]`)}|\p{Extended_Pictographic}`,
  'gv',
);
const STARTS_UNSPACED = new RegExp(`^${UNSPACED}`, 'u');

/** Folded words (`it's` and `c++` are one each), identifiers with their seams, emoji, and whole runs of unspaced script. */
export function tokenise(text: string): string[] {
  const clean = text.replaceAll(HUMP, ' ');
  const marked = MAY_HAVE_HUMPS.test(clean) ? clean.replace(HUMPS, HUMP) : clean;
  return (NON_ASCII.test(text) ? fold(marked).match(TOKEN) : marked.toLowerCase().match(ASCII_TOKEN)) ?? [];
}

const SEAM = /[\0_\d'+#]/;
export const hasSeams = (token: string): boolean => SEAM.test(token);

/** The words of a token: `get_userName` has `get` and `username`. */
export const wordsOf = (token: string): string[] => token.replaceAll(HUMP, '').split(/_+/);

const PIECE = /\d+|[^\0_\d]+/g;
const HASH = /^(?=.*\d)[\da-f]{6,}$/;
const FEW_PIECES = 5;
const MAX_PIECES = 16;

/** The pieces of an identifier or version: `get_userName2` has `get`, `user`, `name` and `2`. A hash or a key has none. */
export function piecesOf(token: string): string[] {
  const pieces = token.match(PIECE) ?? [];
  if (pieces.length < 2 || pieces.length > MAX_PIECES || HASH.test(token)) return [];
  return pieces.length > FEW_PIECES && pieces.join('').length < 2.5 * pieces.length ? [] : pieces;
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
