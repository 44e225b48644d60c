import { setTimeout as sleep } from 'node:timers/promises';
import { type Endpoint, post, type Reply } from './endpoint.js';

const MAX_WAIT_MS = 30_000;
/** Node's `fetch` gives up by itself at 300 seconds. */
const MAX_TIMEOUT_MS = 290_000;
/** A rate limit is usually by the minute, so `busy` waits one out: 1, 2, 4, 8, 16 and 30 seconds. */
const RETRIES = {
  away: { attempts: 3, firstWaitMs: 200 },
  crashed: { attempts: 3, firstWaitMs: 200 },
  busy: { attempts: 7, firstWaitMs: 1000 },
  // A request that timed out may still be running, and billed.
  slow: { attempts: 1, firstWaitMs: 0 },
};
/** Failed requests in a row that end a run. A crash may be one text's fault, so it ends none. */
const PATIENCE = { away: 3, slow: 3, busy: 1, crashed: Infinity };

/** Sends one run's requests: when to try again, how long to wait, and when to give up. */
export class Pacer {
  private underWay = 0;
  private failuresInARow = 0;
  private pausedUntil = 0;
  private gaveUp: string | null = null;

  constructor(
    private readonly endpoint: Endpoint,
    private readonly signal: AbortSignal,
  ) {}

  get halted(): string | null {
    return this.signal.aborted ? 'the server is stopping' : this.gaveUp;
  }

  giveUp(cause: string): void {
    this.gaveUp ??= cause;
  }

  async send(payload: unknown): Promise<Reply> {
    for (let attempt = 1; ; attempt++) {
      await this.waitOutPause();
      if (this.halted) return { kind: 'refused', cause: this.halted };
      // Some servers answer one request at a time, so each is allowed the time of those ahead of it too.
      const timeoutMs = Math.min(++this.underWay * this.endpoint.timeoutMs, MAX_TIMEOUT_MS);
      const reply = await post({ ...this.endpoint, timeoutMs }, payload, this.signal);
      this.underWay--;
      if (!this.shouldRetry(reply, attempt)) return reply;
    }
  }

  private shouldRetry(reply: Reply, attempt: number): boolean {
    if (reply.kind === 'answered' || reply.kind === 'rejected') {
      this.failuresInARow = 0;
      return false;
    }
    if (reply.kind === 'refused') {
      this.giveUp(reply.cause);
      return false;
    }
    const asked = reply.retryAfterMs ?? 0;
    if (asked > MAX_WAIT_MS) {
      this.giveUp(`${reply.cause} and asked for a wait of ${Math.ceil(asked / 1000)} s`);
      return false;
    }
    const { attempts, firstWaitMs } = RETRIES[reply.kind];
    const retry = attempt < attempts && (reply.kind === 'busy' || this.failuresInARow < PATIENCE.away);
    const wait = Math.max(asked, retry ? Math.min(firstWaitMs * 2 ** (attempt - 1), MAX_WAIT_MS) : 0);
    this.pausedUntil = Math.max(this.pausedUntil, performance.now() + wait);
    if (!retry && ++this.failuresInARow >= PATIENCE[reply.kind]) this.giveUp(reply.cause);
    return retry;
  }

  /** A pause holds for every request of the run, since a rate limit does. */
  private async waitOutPause(): Promise<void> {
    while (!this.halted && this.pausedUntil > performance.now()) {
      // It rejects only on abort, which `halted` reports.
      await sleep(this.pausedUntil - performance.now(), null, { signal: this.signal }).catch(() => null);
    }
  }
}
