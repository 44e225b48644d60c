/** The one source of time for every rule. SQL is given this time and never reads the database's own. */
export class Clock {
  /** Milliseconds since the Unix epoch. */
  now(): number {
    return Date.now();
  }
}

export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

const digits = (value: number, width: number): string => String(Math.floor(value)).padStart(width, '0');
let written = { day: NaN, date: '' };

/** As `toISOString`, which would take a twentieth of a page's time. The times in a list mostly share their day. */
export function iso(time: number): string;
export function iso(time: number | null): string | null;
export function iso(time: number | null): string | null {
  if (time === null) return null;
  const day = Math.floor(time / DAY);
  if (day !== written.day) written = { day, date: new Date(time).toISOString().slice(0, -13) };
  const ms = time - day * DAY;
  return `${written.date}${digits(ms / HOUR, 2)}:${digits((ms / MINUTE) % 60, 2)}:${digits((ms / SECOND) % 60, 2)}.${digits(ms % SECOND, 3)}Z`;
}

export function unixSeconds(time: number): number {
  return Math.floor(time / SECOND);
}
