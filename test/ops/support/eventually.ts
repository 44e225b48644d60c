import { setTimeout as sleep } from 'node:timers/promises';

/** Repeats a check until it passes. The limit is generous: it ends a hang, and does not measure speed. */
export async function eventually<T>(check: () => Promise<T> | T, seconds = 30): Promise<T> {
  const deadline = Date.now() + seconds * 1000;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await sleep(50);
    }
  }
}
