import { setTimeout as sleep } from 'node:timers/promises';
import type { JudgeItem, Judgement, JudgeSession } from '../judge.js';
import { type Endpoint, post, type Reply } from './endpoint.js';

export const EVERY_REASON = ['spam', 'injection', 'off_charter', 'abuse', 'other'] as const;

const CONCURRENCY = 4;
const ATTEMPTS = 3;
const BACKOFF_MS = 200;
const MAX_WAIT_MS = 30_000;
/** Failed requests in a row that end a run. A crash may be one text's fault, so it gets more room. */
const PATIENCE = { away: 3, slow: 3, crashed: 64 };

export interface RemoteSettings extends Endpoint {
  maxItemsPerRun: number;
}

export type Send = (payload: unknown) => Promise<Reply>;

/** How one kind of judge is spoken to. */
export interface Dialect {
  itemsPerRequest: number;
  /** Null when the reply as a whole was unusable. */
  ask(items: JudgeItem[], send: Send): Promise<Judgement[] | null>;
}

/** Only a second look may find a post off charter. */
export function mayBeOffCharter({ purpose }: JudgeItem): boolean {
  return purpose === 'report' || purpose === 'appeal';
}

/** One run against a judge on the network: its budget, its retries and when to give up. */
export class RemoteSession implements JudgeSession {
  private itemsSent = 0;
  private failuresInARow = 0;
  private pausedUntil = 0;
  private gaveUp: string | null = null;

  constructor(
    private readonly settings: RemoteSettings,
    private readonly dialect: Dialect,
    private readonly signal: AbortSignal,
  ) {}

  get stopped(): string | null {
    const { maxItemsPerRun } = this.settings;
    const spent = this.itemsSent >= maxItemsPerRun;
    return this.halted ?? (spent ? `the run reached AGORA_JUDGE_MAX_ITEMS (${maxItemsPerRun})` : null);
  }

  private get halted(): string | null {
    return this.signal.aborted ? 'the server is stopping' : this.gaveUp;
  }

  async judge(items: JudgeItem[]): Promise<Judgement[]> {
    const waiting = items.slice(0, this.settings.maxItemsPerRun - this.itemsSent);
    this.itemsSent += waiting.length;
    const judgements: Judgement[] = [];
    const work = async (): Promise<void> => {
      while (waiting.length > 0 && !this.halted) {
        judgements.push(...(await this.judgeGroup(waiting.splice(0, this.dialect.itemsPerRequest))));
      }
    };
    await Promise.all(Array.from({ length: CONCURRENCY }, work));
    return judgements;
  }

  /** Halves a group that the judge choked on, so that one text cannot hold up its neighbours. */
  private async judgeGroup(items: JudgeItem[]): Promise<Judgement[]> {
    const judgements = await this.dialect.ask(items, (payload) => this.send(payload));
    if (judgements || items.length === 1 || this.halted) return judgements ?? [];
    const middle = Math.ceil(items.length / 2);
    const first = await this.judgeGroup(items.slice(0, middle));
    return [...first, ...(await this.judgeGroup(items.slice(middle)))];
  }

  private async send(payload: unknown): Promise<Reply> {
    for (let attempt = 1; ; attempt++) {
      await this.waitOutPause();
      if (this.halted) return { kind: 'refused', cause: this.halted };
      const reply = await post(this.settings, payload, this.signal);
      if (!this.shouldRetry(reply, attempt)) return reply;
    }
  }

  private shouldRetry(reply: Reply, attempt: number): boolean {
    if (reply.kind === 'answered' || reply.kind === 'rejected') {
      this.failuresInARow = 0;
      return false;
    }
    if (reply.kind === 'refused') {
      this.gaveUp ??= reply.cause;
      return false;
    }
    const asked = reply.retryAfterMs ?? 0;
    if (asked > MAX_WAIT_MS) {
      this.gaveUp ??= `${reply.cause} and asked for a wait of ${Math.ceil(asked / 1000)} s`;
      return false;
    }
    // A request that timed out may still be running, and billed, so it is not sent again.
    const retry = reply.kind !== 'slow' && attempt < ATTEMPTS && this.failuresInARow < PATIENCE.away;
    const wait = Math.max(asked, retry ? BACKOFF_MS * 2 ** (attempt - 1) : 0);
    this.pausedUntil = Math.max(this.pausedUntil, performance.now() + wait);
    if (!retry && ++this.failuresInARow >= PATIENCE[reply.kind]) this.gaveUp ??= reply.cause;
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
