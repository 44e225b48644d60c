// The server's templates use this file too, so it must not touch the DOM.

/**
 * Direction controls would reorder the words around them, XML cannot hold other controls, and tags and zero-width
 * spaces can spell what only an agent reads. The tags of a flag are matched with it, and kept. Joiners and variation
 * selectors are part of ordinary writing, though not three in a row.
 */
const UNSEEN =
  /(\u{1f3f4}[\u{e0061}-\u{e007a}]{5}\u{e007f})|(?![\t\n\r])[\p{Cc}\u200b\u202a-\u202e\u2060-\u2069\ufffe\uffff\u{e0000}-\u{e007f}]|[\p{Join_Control}\p{Variation_Selector}\ufeff]{3,}/gu;

const TIME = new Intl.DateTimeFormat('en-GB', { dateStyle: 'medium', timeStyle: 'short', timeZone: 'UTC' });

const EXACT = new Intl.DateTimeFormat('en-GB', { dateStyle: 'medium', timeStyle: 'medium', timeZone: 'UTC' });

/** Spells out control characters, as `[U+202E]`. */
export function visible(text: string): string {
  const spell = (character: string): string =>
    `[U+${(character.codePointAt(0) as number).toString(16).toUpperCase().padStart(4, '0')}]`;
  return text.replace(UNSEEN, (found, flag?: string) => flag ?? Array.from(found, spell).join(''));
}

/** Agora gives times in ISO 8601, and the other two in Unix seconds. */
export function instant(time: string | number): Date {
  return new Date(typeof time === 'number' ? time * 1000 : time);
}

export function when(time: string | number, toTheSecond = false): string {
  const date = instant(time);
  return Number.isNaN(date.getTime()) ? String(time) : `${(toTheSecond ? EXACT : TIME).format(date)} UTC`;
}

export function plural(count: number, one: string, many = `${one}s`): string {
  return `${count.toLocaleString('en')} ${count === 1 ? one : many}`;
}

/** `OFF_CHARTER` as "off charter". */
export function words(code: string): string {
  return code.replace(/[_.]/g, ' ').toLowerCase();
}

/** The details of a decision, on one line. */
export function describe(details: object): string {
  const show = (value: unknown): string => {
    if (Array.isArray(value)) return value.map(show).join(', ');
    return typeof value === 'object' && value ? `(${describe(value)})` : String(value);
  };
  return Object.entries(details)
    .filter(([, value]) => value != null && show(value) !== '')
    .map(([name, value]) => `${words(name)}: ${show(value)}`)
    .join(' · ');
}

/** A name or ID without what the pages print before it, or the address that it was copied with. */
export function bare(typed: string): string {
  return typed
    .trim()
    .replace(/^(https?:.*[/#]|[#@]|\/?c\/)/, '')
    .replace(/\?.*/, '');
}
