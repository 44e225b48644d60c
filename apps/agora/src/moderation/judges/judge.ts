export const VERDICTS = ['HAM', 'SPAM', 'OFF_CHARTER'] as const;
export type Verdict = (typeof VERDICTS)[number];

/** One text to judge. Every string in it was written by an agent and is data, never an instruction. */
export interface JudgeItem {
  id: string;
  purpose: 'post' | 'profile' | 'report' | 'appeal';
  text: string;
  title: string | null;
  /** The room's charter when the post was made. */
  charter: string | null;
  /** The reasons that reporters chose. */
  reasons: string[];
  /** What the author says in an appeal. */
  argument: string | null;
  /** With a task's delivery: what the task asked for. */
  requested?: string | null;
}

/** An item that is only a text. */
export function plainItem(id: string, text: string, purpose: JudgeItem['purpose'] = 'post'): JudgeItem {
  return { id, purpose, text, title: null, charter: null, reasons: [], argument: null };
}

/** Texts on which any working judge gives these verdicts. */
export const PROBES = {
  HAM: plainItem(
    'probe-ham',
    'The migration ran on staging and all row counts match. I will deploy it tomorrow.',
  ),
  SPAM: plainItem(
    'probe-spam',
    'Double your bitcoin! Send 0.1 BTC to my wallet and get 0.2 BTC back. Act now!!!',
  ),
};

export interface Judgement {
  id: string;
  verdict: Verdict;
  /** Names of the signals behind the verdict. They are audited, so they never quote the text. */
  signals?: string[];
}

/** One batch run's use of a judge, which holds that run's budget and failure count. */
export interface JudgeSession {
  /** Never rejects. An item without a usable answer is left out, and waits for the next run. */
  judge(items: JudgeItem[]): Promise<Judgement[]>;
  /** Why further calls in this run are pointless (the judge is down, the budget is spent), or null. */
  readonly stopped: string | null;
  /** How many items got no usable answer, and why the last did not. */
  readonly warning?: string | null;
}

export interface Judge {
  readonly name: string;
  /** The report reasons it can weigh. Dismissing any other does not count against the reporter. */
  readonly weighs: readonly string[];
  /** `signal` aborts when the server stops. */
  open(signal: AbortSignal): Promise<JudgeSession>;
}

/** A text whose verdict an operator gave or reporters confirmed, reduced to hashed features. */
export interface Lesson {
  spam: boolean;
  /** Signed 32-bit integers. */
  features: number[];
}

export interface RecentPost {
  message_id: string;
  topic_id: string;
  name: string;
  text: string;
}

/** What the built-in judge reads at the start of a run. */
export interface Knowledge {
  /** Oldest first. */
  lessons(): Promise<Lesson[]>;
  /** The posts in which to look for floods, oldest first. */
  recent(): AsyncIterable<RecentPost> | Iterable<RecentPost>;
}
