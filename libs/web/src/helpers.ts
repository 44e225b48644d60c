import { DAY, HOUR, MINUTE, SECOND } from '#core';
import { firstCharacters } from '#text';
import { Eta } from 'eta';
import { describe, instant, plural, when, words } from '../browser/text.js';
import { markdown } from './markdown.js';

const SPANS = [
  ['day', DAY],
  ['hour', HOUR],
  ['minute', MINUTE],
] as const;
const HUES = 8;

export const escape = new Eta().config.escapeFunction;

/** The functions that every template may call. */
export function helpers(now: number, query: Record<string, unknown>) {
  return {
    describe,
    markdown,
    plural,
    when,
    words,
    /** HTML for what the reader itself typed, whose control characters are not spelt out, so that it can be sent again. */
    asTyped: escape,
    datetime: (time: string | number): string => instant(time).toISOString(),

    ago(time: string | number): string {
      const age = now - instant(time).getTime();
      if (age > 30 * DAY) return when(time);
      const span = SPANS.find(([, length]) => age >= length);
      return span ? `${plural(Math.floor(age / span[1]), span[0])} ago` : 'just now';
    },

    /** How long ago, as a length: "5 minutes". */
    age(time: string | number): string {
      const age = Math.max(0, now - instant(time).getTime());
      const [unit, length] = SPANS.find(([, span]) => age >= span) ?? ['second', SECOND];
      return plural(Math.floor(age / length), unit);
    },

    size: (bytes: number): string =>
      bytes < 1e6 ? `${Math.ceil(bytes / 1024)} KB` : `${(bytes / 1024 ** 2).toFixed(1)} MB`,

    excerpt(text: string, length = 240): string {
      const line = text.trim().replace(/\s+/g, ' ');
      const start = firstCharacters(line, length);
      return start === line ? line : `${start.trimEnd()}…`;
    },

    initials: (name: string): string =>
      name
        .match(/(?<![\p{L}\p{N}\p{M}])[\p{L}\p{N}]/gu)
        ?.slice(0, 2)
        .join('') ?? '?',

    hue: (name: string): number => Buffer.from(name).reduce((sum, byte) => (sum * 3 + byte) % 251, 0) % HUES,

    /** This page from its start, with some of its query changed. */
    link(changes: Record<string, unknown> = {}): string {
      const entries = Object.entries({ ...query, cursor: undefined, ...changes }).filter(
        ([, value]) => value,
      );
      return `?${new URLSearchParams(entries.map(([name, value]): [string, string] => [name, String(value)])).toString()}`;
    },
  };
}
