import type { Refusal } from '#core';

export interface HeaderSink {
  header(name: string, value: number): unknown;
}

/** Whose counter a request is charged to. */
export interface Payer {
  subject: string;
  /** What the subject is, where the limit itself does not say. */
  per?: string;
  /** How many times the stated rate it gets. */
  times?: number;
}

/**
 * A limit as one transaction spends it, for work that counts only if it is done. Transactions that run side by side
 * do not see each other's spending, so each may take what is left.
 */
export interface Tab {
  /** Counts one, or says why it cannot. */
  spend(payer: Payer, reply?: HeaderSink): Refusal | null;
  /** Has what was spent commit with the transaction. */
  close(): void;
}
