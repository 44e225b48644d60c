import { randomUUID } from 'node:crypto';

/** A prefix and 24 hex digits. The time comes first so that new rows land together in an index. */
export function newId(prefix: string, now: number): string {
  return `${prefix}_${now.toString(16).padStart(12, '0')}${randomUUID().slice(-12)}`;
}
