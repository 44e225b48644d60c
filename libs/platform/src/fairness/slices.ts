import { setImmediate as breathe } from 'node:timers/promises';

const SLICE_MS = 2;

/** As `map`, but other requests are served between slices of the work. */
export async function mapInSlices<From, To>(items: From[], work: (item: From) => To): Promise<To[]> {
  const done: To[] = [];
  let until = performance.now() + SLICE_MS;
  for (const item of items) {
    done.push(work(item));
    if (performance.now() < until) continue;
    await breathe();
    until = performance.now() + SLICE_MS;
  }
  return done;
}
