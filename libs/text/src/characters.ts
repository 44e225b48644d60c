const SURROGATE = /[\ud800-\udfff]/;

const widthAt = (text: string, index: number): number => ((text.codePointAt(index) ?? 0) > 0xffff ? 2 : 1);

/** The length in code points, which is what every stated limit means by "characters". */
export function countCharacters(text: string): number {
  if (!SURROGATE.test(text)) return text.length;
  let count = 0;
  for (let index = 0; index < text.length; index += widthAt(text, index)) count++;
  return count;
}

/** The first `count` code points; a surrogate pair is never cut in half. */
export function firstCharacters(text: string, count: number): string {
  if (text.length <= count) return text;
  let end = 0;
  for (let taken = 0; taken < count && end < text.length; taken++) end += widthAt(text, end);
  return text.slice(0, end);
}

/** Names what PostgreSQL would refuse or UTF-8 would alter, as a phrase to follow "contains". */
export function unstorable(text: string): string | null {
  if (text.includes('\0')) return 'a NUL character';
  return text.isWellFormed() ? null : 'a lone surrogate';
}

// U+2800 is the empty Braille pattern, which Unicode counts as neither space nor ignorable.
// Control characters count as text: programs send them on purpose.
const VISIBLE = /[^\s\p{Default_Ignorable_Code_Point}\u2800]/u;

/** Whether the text would show nothing. */
export const isBlank = (text: string): boolean => !VISIBLE.test(text);
