import { Mutex } from 'async-mutex';
import type { LookupAddress } from 'node:dns';
import { lookup } from 'node:dns/promises';

const SLOW_MS = 1000;

/**
 * The system's resolver runs on two threads, which a name that hangs would soon fill. So a name has one look-up at a
 * time, and those that were slow last time share one thread between them.
 */
export class Names {
  private readonly underWay = new Map<string, Promise<LookupAddress[]>>();
  private readonly slow = new Set<string>();
  private readonly slowLane = new Mutex();

  resolve(name: string): Promise<LookupAddress[]> {
    let found = this.underWay.get(name);
    if (!found) {
      found = this.slow.has(name) ? this.slowLane.runExclusive(() => this.ask(name)) : this.ask(name);
      this.underWay.set(name, (found = found.finally(() => this.underWay.delete(name))));
    }
    return found;
  }

  private ask(name: string): Promise<LookupAddress[]> {
    const began = performance.now();
    return lookup(name, { all: true }).finally(() =>
      performance.now() - began > SLOW_MS ? this.slow.add(name) : this.slow.delete(name),
    );
  }
}
