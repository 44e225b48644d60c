import { stem } from './tokens.js';

const WORDS = `a about after all also am an and any are as at be been before being between both but by can could did do
  does doing each for from had has have having he her here him his how i if in into is it it's its may me might must my
  no nor not of on or other our shall she should so some such than that the their them then there these they this those
  through to too us very was we were what what's when where which while who whom whose why will with would you your`;

/** English words that say nothing of a text's subject. */
export const STOP_WORDS: ReadonlySet<string> = new Set(WORDS.split(/\s+/));
export const STOP_LEXEMES: ReadonlySet<string> = new Set([...STOP_WORDS].map(stem));
