import { type JudgeItem, type Judgement, type JudgeSession, PROBES } from '../judge.js';
import type { Endpoint, Reply } from './endpoint.js';
import { Pacer } from './pacer.js';

export const EVERY_REASON = ['spam', 'injection', 'off_charter', 'abuse', 'other'] as const;

const CONCURRENCY = 4;
const UNUSABLE_BEFORE_PROBE = 4;

export interface RemoteSettings extends Endpoint {
  maxItemsPerRun: number;
  concurrency?: number;
}

export type Send = (payload: unknown) => Promise<Reply>;

/** Why a reply as a whole was of no use. It is logged, so it never quotes the reply. */
export interface Unusable {
  cause: string;
}

/** How one kind of judge is spoken to. */
export interface Dialect {
  itemsPerRequest: number;
  ask(items: JudgeItem[], send: Send): Promise<Judgement[] | Unusable>;
}

/** Only a second look may find a post off charter. */
export function mayBeOffCharter({ purpose }: JudgeItem): boolean {
  return purpose === 'report' || purpose === 'appeal';
}

/** One run against a judge on the network: its budget, and what it does about answers that are of no use. */
export class RemoteSession implements JudgeSession {
  private readonly pacer: Pacer;
  private itemsSent = 0;
  private readonly unusable = { total: 0, inARow: 0, cause: '' };
  private probing: Promise<void> | undefined;

  constructor(
    private readonly settings: RemoteSettings,
    private readonly dialect: Dialect,
    signal: AbortSignal,
  ) {
    this.pacer = new Pacer(settings, signal);
  }

  get stopped(): string | null {
    const { maxItemsPerRun } = this.settings;
    const spent = this.itemsSent >= maxItemsPerRun;
    return this.pacer.halted ?? (spent ? `the run reached AGORA_JUDGE_MAX_ITEMS (${maxItemsPerRun})` : null);
  }

  get warning(): string | null {
    const { total, cause } = this.unusable;
    return total === 0 ? null : `${total} of ${this.itemsSent} items got no usable answer; last, ${cause}`;
  }

  async judge(items: JudgeItem[]): Promise<Judgement[]> {
    const waiting = items.slice(0, this.settings.maxItemsPerRun - this.itemsSent);
    this.itemsSent += waiting.length;
    const judgements: Judgement[] = [];
    const work = async (): Promise<void> => {
      while (waiting.length > 0 && !this.pacer.halted) {
        judgements.push(...(await this.judgeGroup(waiting.splice(0, this.dialect.itemsPerRequest))));
        await this.probing;
      }
    };
    await Promise.all(Array.from({ length: this.settings.concurrency ?? CONCURRENCY }, work));
    return judgements;
  }

  private ask(items: JudgeItem[]): Promise<Judgement[] | Unusable> {
    return this.dialect.ask(items, (payload) => this.pacer.send(payload));
  }

  /** Halves a group that the judge choked on, so that one text cannot hold up its neighbours. */
  private async judgeGroup(items: JudgeItem[]): Promise<Judgement[]> {
    const answer = await this.ask(items);
    if (Array.isArray(answer)) {
      this.unusable.inARow = 0;
      return answer;
    }
    if (this.pacer.halted) return [];
    if (items.length === 1) {
      await this.note(answer);
      return [];
    }
    const middle = Math.ceil(items.length / 2);
    const first = await this.judgeGroup(items.slice(0, middle));
    return [...first, ...(await this.judgeGroup(items.slice(middle)))];
  }

  /** A harmless text tells a broken judge from a row of awkward posts, which must not be able to end every run. */
  private async note({ cause }: Unusable): Promise<void> {
    this.unusable.total++;
    this.unusable.cause = cause;
    if (++this.unusable.inARow < UNUSABLE_BEFORE_PROBE) return;
    await (this.probing ??= this.ask([PROBES.HAM]).then((answer) => {
      if (!Array.isArray(answer)) this.pacer.giveUp(`even on a harmless text, ${answer.cause}`);
      this.unusable.inARow = 0;
      this.probing = undefined;
    }));
  }
}
