import { isSearchablePiece, pairsOf, phraseLexemes, queryLexemes, withoutEscapes } from './lexemes.js';
import { MAX_QUERY_TERMS, quote, repeated } from './search.js';
import { STOP_WORDS } from './stop-words.js';
import { isUnspaced, piecesOf, stem, tokenise, wordsOf } from './tokens.js';

export interface Term {
  lexeme: string;
  weight: number;
  /** The word as typed, if it also matches the words that it begins. */
  prefix?: string;
}

/** A query for ranked search. */
export interface Question {
  /** In the order typed. None is required. */
  terms: Term[];
  /** Parts of a tsquery that the index can answer: the words of phrases, and the words excluded. */
  required: string[];
  /** Parts of a tsquery that need positions, and so a look at each candidate. */
  phrases: string[];
  /** The query without its exclusions. */
  wanted: string;
}

const PREFIX = /^\p{L}{5,}$/u;
const PIECE_WEIGHT = 0.5;
const CLAUSE =
  /(?<!\S)(?<minus>-)?"(?<phrase>[^"]*)"|(?<!\S)-(?<word>[\p{L}\p{N}][^\s"]*)|"(?<inner>[^"]*)"/gu;

function* termsIn(text: string, stopWords: 'kept' | 'dropped'): Generator<Term> {
  const counts = (word: string): boolean => stopWords === 'kept' || !STOP_WORDS.has(word);
  for (const token of tokenise(text)) {
    if (isUnspaced(token)) {
      for (const lexeme of pairsOf(token)) yield { lexeme, weight: 1 };
      continue;
    }
    const words = wordsOf(token);
    for (const word of words.filter(counts))
      yield { lexeme: stem(word), weight: 1, ...(PREFIX.test(word) && { prefix: word }) };
    const forms = [words.join(''), ...piecesOf(token), ...(words.length === 1 ? token.split("'", 1) : [])];
    for (const form of forms) {
      if (!words.includes(form) && !form.includes('\0') && isSearchablePiece(form) && !STOP_WORDS.has(form))
        yield { lexeme: stem(form), weight: PIECE_WEIGHT };
    }
  }
}

/** The first of each lexeme. When there are too many, the lighter ones go first. */
function distinct(terms: Term[]): Term[] {
  const kept = new Map<string, Term>();
  for (const term of terms.toSorted((a, b) => b.weight - a.weight))
    if (kept.size < MAX_QUERY_TERMS && !kept.has(term.lexeme)) kept.set(term.lexeme, term);
  return terms.filter((term) => kept.get(term.lexeme) === term);
}

const inSequence = (lexemes: string[]): string =>
  lexemes.map((lexeme) => `(${quote(lexeme)} | ${quote(repeated(lexeme))})`).join(' <-> ');

/** Reads words, "phrases", -words and -"phrases". A quotation mark without its partner is ignored. */
export function parseQuestion(query: string): Question {
  const text = query.replace(/[“”„＂]/g, '"');
  const question: Question = { terms: [], required: [], phrases: [], wanted: '' };
  let room = MAX_QUERY_TERMS;
  let end = 0;
  const addWords = (words: string, stopWords: 'kept' | 'dropped'): void => {
    question.terms.push(...termsIn(words, stopWords));
    question.wanted += words;
  };

  for (const { 0: clause, index, groups = {} } of text.matchAll(CLAUSE)) {
    addWords(text.slice(end, index), 'dropped');
    end = index + clause.length;
    const words = withoutEscapes(groups.phrase ?? groups.inner ?? groups.word ?? '');
    const lexemes = phraseLexemes(words).slice(0, room);
    room -= lexemes.length;
    if (lexemes.length === 0) continue;
    if (groups.minus ?? groups.word) {
      if (lexemes.length > 1) question.phrases.push(`!(${inSequence(lexemes)})`);
      else question.required.push(...lexemes.map((lexeme) => `!${quote(lexeme)}`));
    } else {
      if (lexemes.length > 1) question.phrases.push(`(${inSequence(lexemes)})`);
      question.required.push(...queryLexemes(words).slice(0, lexemes.length).map(quote));
      addWords(` ${words} `, 'kept');
    }
  }
  addWords(text.slice(end), 'dropped');
  const terms = question.terms.length > 0 ? question.terms : [...termsIn(question.wanted, 'kept')];
  return { ...question, terms: distinct(terms), wanted: question.wanted.trim() };
}

const ENDINGS =
  'ation ization ator ement ment ing ed ity ness ive able ible ence ance ent ant er al ous ize ate';

/** The stems that a word cut short inside its ending may have had: `configura` gives `configur`. */
export function completedStems(word: string): string[] {
  const completed = ENDINGS.split(' ').flatMap((ending) =>
    [...ending].flatMap((_, at) =>
      at > 0 && word.endsWith(ending.slice(0, at)) ? word + ending.slice(at) : [],
    ),
  );
  return [...new Set(completed.map(stem))].filter((each) => each.length < word.length && each !== stem(word));
}
