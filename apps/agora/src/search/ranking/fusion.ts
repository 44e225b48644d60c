import { bestFirst, type Scored } from './bm25.js';

/** Merges rankings whose scores mean different things: each counts equally, from 0 for its last to 1 for its first. */
export function fuse(...rankings: Scored[][]): Scored[] {
  const sums = new Map<number, number>();
  for (const ranking of rankings) {
    const [top, bottom] = [ranking[0]?.score ?? 0, ranking.at(-1)?.score ?? 0];
    for (const { seq, score } of ranking)
      sums.set(seq, (sums.get(seq) ?? 0) + (top > bottom ? (score - bottom) / (top - bottom) : 1));
  }
  return [...sums].map(([seq, score]) => ({ seq, score })).sort(bestFirst);
}

/**
 * Moves each fact just above the highest message of those that it has replaced, at first hand or through others.
 * With `adds`, the latest comes even if it was not found itself.
 */
export function successorsFirst(
  seqs: number[],
  successors: ReadonlyMap<number, number[]>,
  adds: boolean,
): number[] {
  const listed = new Set(seqs);
  const order = new Set<number>();
  for (const seq of seqs) {
    for (const [age, successor] of (successors.get(seq) ?? []).toReversed().entries())
      if (listed.has(successor) || (adds && age === 0)) order.add(successor);
    order.add(seq);
  }
  return [...order];
}
