import type { Store } from '#database';
import { BulkReads } from './bulk-reads.js';
import { Unsent } from './unsent.js';

const byStore = new WeakMap<Store, Shares>();

/** What the apps of one process share out among their clients: its time and its memory. */
export class Shares {
  readonly bulkReads = new BulkReads();
  readonly unsent = new Unsent();

  /** A process has one store, whichever apps it runs. */
  static of(store: Store): Shares {
    const shares = byStore.get(store) ?? new Shares();
    byStore.set(store, shares);
    return shares;
  }
}
