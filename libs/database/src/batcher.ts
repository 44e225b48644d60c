import { isUnavailable } from './failures.js';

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

  constructor(
    private readonly run: (items: Item[]) => Promise<(Result | Error)[]>,
    private readonly maxSize = 128,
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
    while (this.queue.length > 0) await this.settle(this.queue.splice(0, this.maxSize));
    this.draining = false;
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
      if (isUnavailable(error)) {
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
