import { hasSeams, isUnspaced, piecesOf, stem, tokenise, wordsOf } from './tokens.js';

const JOINERS = /['+#]/;
/** How many neighbouring pieces of an identifier are also indexed as one word. */
const MAX_RUN = 4;

// A terminal's colour codes, raw or spelt out, and the \n, \r and \t of a pasted string.
const ESCAPES = new RegExp(
  String.raw`(?:${'\u001b'}|\\(?:x1[bB]|u001[bB]|033|e))\[[\d;?]{0,40}[a-zA-Z]|\[\d[\d;]{0,40}m|\\[nrt]`,
  'g',
);

/** Blanks them out, so that offsets stay. */
export const withoutEscapes = (text: string): string =>
  text.replace(ESCAPES, ({ length }) => ' '.repeat(length));

export const isSearchablePiece = (piece: string): boolean => piece.length > 1 || /\d/.test(piece);

/** `fetchInvoiceTotal` and `fetch_invoice_total` both give `invoice`, `invoicetotal` and `fetchinvoicetotal`. */
function* innerWords(token: string): Generator<string> {
  const pieces = piecesOf(token);
  for (let from = 0; from < pieces.length; from++) {
    for (let to = from + 1; to <= Math.min(from + MAX_RUN, pieces.length); to++)
      yield pieces.slice(from, to).join('');
  }
  if (pieces.length > MAX_RUN) yield pieces.join('');
}

/** Visits every form under which a text is found. What is inside a word shares its position. Gives the last position. */
export function eachLexeme(text: string, visit: (lexeme: string, position: number) => void): number {
  let position = 0;
  for (const token of tokenise(text)) {
    if (isUnspaced(token)) {
      let previous = '';
      for (const character of token) {
        visit(character, ++position);
        if (previous) visit(previous + character, position);
        previous = character;
      }
    } else if (hasSeams(token)) {
      const words = wordsOf(token);
      for (const inner of innerWords(token))
        if (isSearchablePiece(inner) && !words.includes(inner)) visit(stem(inner), position + 1);
      for (const word of words) {
        visit(stem(word), ++position);
        // `agent` should find "agent's" and "l'agent", but `c` should not find "C++".
        if (JOINERS.test(word))
          for (const part of word.split(JOINERS)) if (part.length > 1) visit(stem(part), position);
      }
    } else {
      visit(stem(token), ++position);
    }
  }
  return position;
}

/** What to look up for a run of unspaced script: its overlapping pairs of characters. */
export function pairsOf(token: string): string[] {
  const characters = [...token];
  return characters.length === 1 ? characters : characters.slice(1).map((each, at) => characters[at] + each);
}

export const queryLexemes = (query: string): string[] =>
  tokenise(query).flatMap((token) => (isUnspaced(token) ? pairsOf(token) : wordsOf(token).map(stem)));

/** One lexeme for each position, as a phrase needs. */
export const phraseLexemes = (phrase: string): string[] =>
  tokenise(withoutEscapes(phrase)).flatMap((token) =>
    isUnspaced(token) ? [...token] : wordsOf(token).map(stem),
  );
