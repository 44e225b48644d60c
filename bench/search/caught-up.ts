import { setTimeout as sleep } from 'node:timers/promises';
import type { SuiteContext } from '../workload.js';

const STALLED_MS = 180_000;

/** Waits until every message's words are counted and, if vectors are in use, it has one. */
export async function caughtUp({
  origin,
  adminToken,
}: Pick<SuiteContext, 'origin' | 'adminToken'>): Promise<void> {
  for (let least = Infinity, moved = Date.now(); Date.now() - moved < STALLED_MS; await sleep(500)) {
    const response = await fetch(`${origin}/metrics`, { headers: { authorization: `Bearer ${adminToken}` } });
    const backlogs = [...(await response.text()).matchAll(/^stoa_(?:search|embeddings)_backlog\S* (\d+)/gm)];
    const left = backlogs.length > 0 ? backlogs.reduce((sum, [, count]) => sum + Number(count), 0) : Infinity;
    if (left === 0) return;
    if (left < least) [least, moved] = [left, Date.now()];
  }
  throw new Error('The search index or the vectors stopped catching up.');
}
