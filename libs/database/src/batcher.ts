import { isCancelled, isUnavailable } from './failures.js';

const MAX_SIZE = 128;
/** A batch of reads is overtaken by a full one, or by any after this long. So many run at once at most. */
const PATIENCE_MS = 50;
const READS_AT_ONCE = 3;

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
  private running = 0;
  private scheduled = false;
  /** Set while the latest batch of reads is neither done nor slow. */
  private patience?: NodeJS.Timeout;

  constructor(
    private readonly run: (items: Item[]) => Promise<(Result | Error)[]>,
    private readonly options: BatchOptions = {},
  ) {}

  add(item: Item): Promise<Result> {
    return new Promise((resolve, reject) => {
      this.queue.push({ item, resolve, reject });
      if (this.scheduled || !this.mayStart()) return;
      this.scheduled = true;
      // Requests read in the same turn of the event loop go together.
      setImmediate(() => {
        this.scheduled = false;
        this.start();
      });
    });
  }

  private mayStart(): boolean {
    const { maxSize = MAX_SIZE, reads = false } = this.options;
    if (this.running === 0) return true;
    return reads && this.running < READS_AT_ONCE && (!this.patience || this.queue.length >= maxSize);
  }

  private start(): void {
    while (this.queue.length > 0 && this.mayStart()) {
      const moveOn = (): void => {
        clearTimeout(timer);
        if (this.patience === timer) this.patience = undefined;
        this.start();
      };
      const timer = (this.patience = this.options.reads ? setTimeout(moveOn, PATIENCE_MS) : undefined);
      this.running++;
      void this.settle(this.queue.splice(0, this.options.maxSize ?? MAX_SIZE)).then(() => {
        this.running--;
        moveOn();
      });
    }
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
