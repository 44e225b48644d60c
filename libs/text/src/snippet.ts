import { fold } from './fold.js';
import { eachLexeme, withoutEscapes } from './lexemes.js';
import { isUnspaced } from './tokens.js';

export const SNIPPET_LENGTH = 300;

/** Matches count together when they are this close, which leaves room for some context on each side. */
const REACH = 200;
/** After this many words have been read, any that holds the letters is taken for a match. */
const MAX_LOOKS = 400;
const BLOCKS = /[^]{1,128}/gu;
const NON_ASCII = /[\u0080-\uffff]/;
const WORD_BEFORE = /[\p{L}\p{N}_']{0,40}$/u;
const WORD_AFTER = /^[\p{L}\p{N}_']{0,60}(?:\+\+|#)?/u;

interface Match {
  at: number;
  lexeme: string;
}

/** The folded text, and the way back from an offset in it. Folding changes lengths, so it goes block by block. */
function foldWithOffsets(text: string): [folded: string, offsetOf: (at: number) => number] {
  if (!NON_ASCII.test(text)) return [text.toLowerCase(), (at) => at];
  const whole = fold(text);
  if (whole.length === text.length) return [whole, (at) => at];
  const blocks = (text.match(BLOCKS) ?? []).map((block) => ({ size: block.length, folded: fold(block) }));
  const offsetOf = (at: number): number => {
    let offset = 0;
    for (const { size, folded } of blocks) {
      if (at < folded.length) return offset + Math.floor((at * size) / folded.length);
      at -= folded.length;
      offset += size;
    }
    return offset;
  };
  return [blocks.map(({ folded }) => folded).join(''), offsetOf];
}

/** Tokenising a long post for each hit would be slow, so only the words that hold a lexeme's letters are read. */
function matchesIn(text: string, lexemes: Iterable<string>): Match[] {
  const [folded, offsetOf] = foldWithOffsets(text);
  const matches: Match[] = [];
  let looks = 0;
  for (const lexeme of lexemes) {
    // A stem may end in a letter that its word lacks, as `deploi` does.
    const letters = lexeme.length > 2 ? lexeme.replace(/(?<=[a-z]{2})[eil]$/, '') : lexeme;
    for (let at = folded.indexOf(letters); at >= 0; at = folded.indexOf(letters, at + letters.length)) {
      const offset = offsetOf(at);
      let holds = isUnspaced(lexeme) || folded.length !== text.length || ++looks > MAX_LOOKS;
      if (!holds) {
        const before = WORD_BEFORE.exec(text.slice(Math.max(0, at - 40), at))?.[0] ?? '';
        const word = before + (WORD_AFTER.exec(text.slice(at, at + 62))?.[0] ?? '');
        eachLexeme(word, (each) => (holds ||= each === lexeme));
      }
      if (holds) matches.push({ at: offset, lexeme });
    }
  }
  return matches.sort((a, b) => a.at - b.at);
}

/** The stretch whose distinct lexemes weigh most, and of those the tightest. */
function bestStretch(text: string, weights: Weights): { score: number; middle: number } {
  const best = { score: 0, middle: 0 };
  const latest = new Map<string, number>();
  for (const { at, lexeme } of matchesIn(text, weights.keys())) {
    latest.set(lexeme, at);
    let [weight, start] = [0, at];
    for (const [each, seen] of latest) {
      if (seen < at - REACH) continue;
      weight += weights.get(each) ?? 0;
      start = Math.min(start, seen);
    }
    const score = weight - (at - start) / 1e6;
    if (score > best.score) Object.assign(best, { score, middle: (start + at) >> 1 });
  }
  return best;
}

function around(text: string, middle: number): string {
  if (text.length <= SNIPPET_LENGTH) return text;
  const width = SNIPPET_LENGTH - 2;
  const start = Math.max(0, Math.min(middle - (width >> 1) + 20, text.length - width));
  let cut = text.slice(start, start + width);
  if (start > 0) cut = `…${cut.replace(/^\S{0,20} |^[\udc00-\udfff]/, '')}`;
  if (start + width < text.length) cut = `${cut.replace(/ \S{0,20}$|[\ud800-\udbff]$/, '')}…`;
  return cut;
}

type Weights = ReadonlyMap<string, number>;

const COLOUR = new RegExp(String.raw`${'\u001b'}\[[\d;?]{0,40}[a-zA-Z]`, 'g');
const SPACING = /[\s\p{Cc}]{2,}|[^\S ]|\p{Cc}/gu;

/** One line of plain text around the best match in any of the fields. Of equal matches, the earlier field's wins. */
export function snippetOf(fields: string[], weights: Weights): string {
  const texts = fields.map((field) => field.replace(COLOUR, '').replace(SPACING, ' ').trim()).filter(Boolean);
  const [only = ''] = texts;
  if (texts.length < 2 && only.length <= SNIPPET_LENGTH) return only;
  const best = texts
    .map((text) => ({ ...bestStretch(withoutEscapes(text), weights), text }))
    .reduce((a, b) => (b.score > a.score + 1e-3 ? b : a));
  return around(best.text, best.middle);
}
