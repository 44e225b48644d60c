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
}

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

/** Gives the stored lessons, oldest first. */
export type LessonSource = () => Promise<Lesson[]>;
