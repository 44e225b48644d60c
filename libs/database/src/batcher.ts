import { isCancelled, isUnavailable } from './failures.js';

/** A batch of reads that takes longer than this is overtaken, and this many may be at once. */
const PATIENCE_MS = 50;
const MOST_OVERTAKEN = 2;

export interface BatchOptions {
  maxSize?: number;
  /** Reads need not run in turn, so a slow batch neither holds up nor fails the calls around it. */
  reads?: boolean;
}

interface Waiting<Item, Result> {
  item: Item;
  resolve(result: Result): void;
  reject(error: unknown): void;
}

/**
 * Lets the calls that arrive during one round trip share the next. A batch starts only after all of its
 * calls were made, so it never serves stale data, and a lone call does not wait for company.
 *
 * `run` gives one result per item, in order; an Error in its place fails that item alone. If `run`
 * throws it must have changed nothing, because its items are then run again one by one.
 */
export class Batcher<Item, Result> {
  private readonly queue: Waiting<Item, Result>[] = [];
  private draining = false;
  private overtaken = 0;

  constructor(
    private readonly run: (items: Item[]) => Promise<(Result | Error)[]>,
    private readonly options: BatchOptions = {},
  ) {}

  add(item: Item): Promise<Result> {
    return new Promise((resolve, reject) => {
      this.queue.push({ item, resolve, reject });
      if (this.draining) return;
      this.draining = true;
      // Requests read in the same turn of the event loop go together.
      setImmediate(() => void this.drain());
    });
  }

  private async drain(): Promise<void> {
    while (this.queue.length > 0) {
      const settled = this.settle(this.queue.splice(0, this.options.maxSize ?? 128));
      await (this.options.reads && this.overtaken < MOST_OVERTAKEN ? this.unlessSlow(settled) : settled);
    }
    this.draining = false;
  }

  private unlessSlow(settled: Promise<void>): Promise<void> {
    return new Promise((resolve) => {
      const timer = setTimeout(() => {
        this.overtaken++;
        void settled.then(() => this.overtaken--);
        resolve();
      }, PATIENCE_MS);
      void settled.then(() => {
        clearTimeout(timer);
        resolve();
      });
    });
  }

  private async settle(batch: Waiting<Item, Result>[]): Promise<void> {
    try {
      const results = await this.run(batch.map(({ item }) => item));
      batch.forEach((waiting, index) => {
        const result = results[index] as Result | Error;
        if (result instanceof Error) waiting.reject(result);
        else waiting.resolve(result);
      });
    } catch (error) {
      if (this.options.reads && isCancelled(error) && batch.length > 1) {
        await Promise.all(batch.map((waiting) => this.settle([waiting])));
      } else if (isUnavailable(error) && !(this.options.reads && isCancelled(error))) {
        // The commit may have happened, so nothing is run again; and those behind would only wait in turn.
        for (const waiting of [...batch, ...this.queue.splice(0)]) waiting.reject(error);
      } else if (batch.length === 1) {
        batch[0]?.reject(error);
      } else {
        for (const waiting of batch) await this.settle([waiting]);
      }
    }
  }
}
