import { fold } from './fold.js';
import { eachLexeme, withoutEscapes } from './lexemes.js';
import { isUnspaced, stem } from './tokens.js';

export const SNIPPET_LENGTH = 300;

/** Matches count together this far on each side of one, which leaves room for some context. */
const REACH = 120;
/** The stretches that are compared lie around the first few matches of the few weightiest lexemes. */
const TRIED = { lexemes: 6, matches: 6 };
/** After this many words have been read, any that holds the letters is taken for a match. */
const MAX_LOOKS = 400;
const BLOCKS = /[^]{1,128}/gu;
const NON_ASCII = /[\u0080-\uffff]/;
const WORD = /(?<=([\p{L}\p{N}_']{0,40}))[\p{L}\p{N}_']{0,60}(?:\+\+|#)?/uy;

type Weights = ReadonlyMap<string, number>;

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
class Finder {
  private readonly folded: string;
  readonly offsetOf: (at: number) => number;
  private looks = 0;

  constructor(private readonly text: string) {
    [this.folded, this.offsetOf] = foldWithOffsets(text);
  }

  /** Where the lexeme first is in this part of the folded text, or -1. */
  find(lexeme: string, from = 0, to = this.folded.length): number {
    // A stem may end in a letter that its word lacks, as `deploi` does.
    const letters = /[a-z]{2}[eil]$/.test(lexeme) ? lexeme.slice(0, -1) : lexeme;
    const part = this.folded.slice(0, to);
    let at = part.indexOf(letters, from);
    while (at >= 0 && !this.holds(lexeme, at)) at = part.indexOf(letters, at + letters.length);
    return at;
  }

  private holds(lexeme: string, at: number): boolean {
    if (isUnspaced(lexeme) || this.folded.length !== this.text.length || ++this.looks > MAX_LOOKS)
      return true;
    WORD.lastIndex = at;
    const [rest = '', start = ''] = WORD.exec(this.text) ?? [];
    let holds = stem(this.folded.slice(at - start.length, at + rest.length)) === lexeme;
    if (!holds) eachLexeme(start + rest, (each) => (holds ||= each === lexeme));
    return holds;
  }
}

/** The stretch whose distinct lexemes weigh most. Its cost is bounded, however often they recur. */
function bestStretch(text: string, weights: Weights): { score: number; middle: number } {
  const finder = new Finder(text);
  const present: { lexeme: string; weight: number; first: number }[] = [];
  for (const [lexeme, weight] of weights) {
    const first = finder.find(lexeme);
    if (first >= 0) present.push({ lexeme, weight, first });
  }
  present.sort((a, b) => b.weight - a.weight);

  let best = { score: 0, middle: 0 };
  for (const anchor of present.slice(0, TRIED.lexemes)) {
    for (let at = anchor.first, tries = 0; at >= 0 && tries < TRIED.matches; tries++) {
      let [score, start, end, missing] = [0, at, at, false];
      for (const { lexeme, weight } of present) {
        const near = lexeme === anchor.lexeme ? at : finder.find(lexeme, at - REACH, at + REACH);
        if (near < 0) missing = true;
        else [score, start, end] = [score + weight, Math.min(start, near), Math.max(end, near)];
      }
      if (score > best.score) best = { score, middle: finder.offsetOf((start + end) >> 1) };
      if (!missing) return best;
      at = finder.find(anchor.lexeme, at + REACH);
    }
  }
  return best;
}

function around(text: string, middle: number): string {
  if (text.length <= SNIPPET_LENGTH) return text;
  // Not `…`, one of which would have V8 hold and encode the whole reply at two bytes a character.
  const width = SNIPPET_LENGTH - 2 * '...'.length;
  const start = Math.max(0, Math.min(middle - (width >> 1) + 20, text.length - width));
  let cut = text.slice(start, start + width);
  if (start > 0) cut = `...${cut.replace(/^\S{0,20}\s+|^[\udc00-\udfff]/, '')}`;
  if (start + width < text.length) cut = `${cut.replace(/\s\S{0,20}$|[\ud800-\udbff]$/, '')}...`;
  return cut;
}

const COLOUR = new RegExp(String.raw`${'\u001b'}\[[\d;?]{0,40}[a-zA-Z]`, 'g');
const SPACING = /[\s\p{Cc}]{2,}|[^\S ]|\p{Cc}/gu;

/** One line of plain text around the best match in any of the fields. Of equal matches, the earlier field's wins. */
export function snippetOf(fields: string[], weights: Weights): string {
  const texts = fields.map((field) => field.replace(COLOUR, '').trim()).filter(Boolean);
  let [text = '', middle, score] = [texts[0], 0, 0];
  if (texts.length > 1 || text.length > SNIPPET_LENGTH) {
    for (const each of texts) {
      const stretch = bestStretch(withoutEscapes(each), weights);
      if (stretch.score > score) [text, middle, score] = [each, stretch.middle, stretch.score];
    }
  }
  return around(text, middle).replace(SPACING, ' ').trim();
}
