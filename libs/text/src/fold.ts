// Only accents and optional vowel points go. Marks that spell a word (Devanagari vowels, kana voicing) stay.
const ACCENTS = /[\u0300-\u036f]|[\u0591-\u05bd]|[\u05c1-\u05c2]|[\u064b-\u065f]|\u0640/g;
const INVISIBLE = /\p{Default_Ignorable_Code_Point}/gu;
const APOSTROPHES = /[‘’ʼ´]/g;
// Decomposed, these would become letters and join the word before them.
const SIGNS = /[™℠]/g;
// Normalising sorts a run of marks in quadratic time. No language needs over 30 (Unicode's stream-safe limit).
const MARK_PILE = /([\p{M}\uff9e-\uff9f]{30})[\p{M}\uff9e-\uff9f]+/gu;

// Letters that have no decomposition, and the sigma that lower-casing picks by position.
const PLAIN: Readonly<Record<string, string>> = { ß: 'ss', æ: 'ae', œ: 'oe', ø: 'o', ł: 'l', đ: 'd', ς: 'σ' };
const UNDECOMPOSED = new RegExp(`[${Object.keys(PLAIN).join('')}]`, 'g');

/** Removes differences of case, accent and width, the same way whatever the database's locale. */
export function fold(text: string): string {
  return text
    .replace(APOSTROPHES, "'")
    .replace(SIGNS, ' ')
    .replace(MARK_PILE, '$1')
    .normalize('NFKD')
    .replace(ACCENTS, '')
    .replace(INVISIBLE, '')
    .toUpperCase()
    .toLowerCase()
    .replace(UNDECOMPOSED, (letter) => PLAIN[letter] ?? letter)
    .replace(MARK_PILE, '$1')
    .normalize('NFC');
}
