import { setImmediate } from 'node:timers/promises';

const SLICE_MS = 10;

/** Gives a function to await inside a long loop. It lets the server answer requests every few milliseconds. */
export function breather(): () => Promise<void> {
  let since = performance.now();
  return async () => {
    if (performance.now() - since < SLICE_MS) return;
    await setImmediate();
    since = performance.now();
  };
}
