import type { AppName } from '#config';
import { exchange, type Send, success } from '#drill';
import { setTimeout as sleep } from 'node:timers/promises';
import { cycle } from '../corpus/random.js';
import type { Instance } from './instance.js';

export const PAUSE_MS = 50;
/** Shorter than a freeze, so that a retry overtakes the request that it repeats. */
export const PATIENCE_MS = 5000;

/** Clients that take the instances in turn, and retry whatever got no answer or a 503. */
export class Clients {
  retries = 0;
  private turn = 0;

  constructor(private readonly instances: Instance[]) {}

  nextOrigin(app: AppName): string {
    return cycle(this.instances, this.turn++).origin(app);
  }

  /** Any other refusal, and any 500, ends the run. */
  of(app: AppName): Send {
    return async (given) => {
      for (; ; this.retries++) {
        const call = typeof given === 'function' ? given() : given;
        const reply = await exchange(this.nextOrigin(app), call, {
          signal: AbortSignal.timeout(PATIENCE_MS),
        }).catch(() => null);
        if (reply && reply.status !== 503) return success(call, reply);
        await sleep(PAUSE_MS);
      }
    };
  }
}
