import { HOUR, MINUTE, SECOND } from '#core';

export interface Outlook {
  /** Whether anything waits on the agent. */
  busy: boolean;
  lapses: number[];
  meetings: number[];
}

/** Seconds until the next check-in. It never passes a rendezvous, or the last hour of a claim. */
export function nextVisit({ busy, lapses, meetings }: Outlook, now: number): number {
  const due = Math.min(now + (busy ? 1 : 15) * MINUTE, ...lapses.map((time) => time - HOUR), ...meetings);
  return Math.max(30, Math.floor((due - now) / SECOND));
}
