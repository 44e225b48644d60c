import { Refusal } from '#core';

/** How many run at once in a process, and how many may wait. */
const AT_ONCE = 2;
const WAITING = { perSource: 256, inAll: 4096 };

interface Line {
  waiting: (() => void)[];
  busy: boolean;
}

/**
 * Reads of many bytes take turns, source by source. A source has one at a time, and then rests for as long as that
 * took, so it can have half of the process's time at most, and a small request waits behind one read and not all.
 */
export class BulkReads {
  /** In the order in which they are next served. */
  private readonly lines = new Map<string, Line>();
  private running = 0;
  private waiting = 0;

  async take<T>(source: string, read: () => Promise<T>): Promise<T> {
    const line = this.lines.get(source) ?? { waiting: [], busy: false };
    if (line.waiting.length >= WAITING.perSource || this.waiting >= WAITING.inAll) {
      const message =
        'Too many large pages are waiting to be read. Ask for fewer at once, or with a smaller limit.';
      throw new Refusal(429, 'too_many_open', message, { retry_after: 5 });
    }
    this.lines.set(source, line);
    this.waiting++;
    await new Promise<void>((start) => {
      line.waiting.push(start);
      this.startNext();
    });
    const started = performance.now();
    try {
      return await read();
    } finally {
      // By the next turn of the event loop the reply has been serialised, which is part of its cost.
      setImmediate(() => {
        this.running--;
        this.startNext();
        setTimeout(() => this.reopen(source, line), performance.now() - started);
      });
    }
  }

  private reopen(source: string, line: Line): void {
    line.busy = false;
    this.lines.delete(source);
    if (line.waiting.length > 0) this.lines.set(source, line);
    this.startNext();
  }

  private startNext(): void {
    for (const line of this.lines.values()) {
      if (this.running === AT_ONCE) return;
      if (line.busy) continue;
      line.busy = true;
      this.running++;
      this.waiting--;
      line.waiting.shift()?.();
    }
  }
}
