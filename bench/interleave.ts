import { setTimeout } from 'node:timers/promises';
import type { Options } from './options.js';
import { runRound, type Round } from './round.js';
import type { Load } from './workload.js';

const WARM_UP_SECONDS = 5;
// Requests cut off at the end of a round are still being served.
const DRAIN_MS = 250;

export interface Side {
  name: string;
  /** Several share the connections. */
  origin: string | string[];
  load: Load;
}

/** Each side's rounds. Sides take turns, and swap places each round, so that drift in the machine falls on both. */
export async function interleave(
  sides: Side[],
  { rounds, seconds }: Pick<Options, 'rounds' | 'seconds'>,
  progress: (line: string) => void,
): Promise<Round[][]> {
  const turns = sides.map((side) => ({ ...side, results: [] as Round[] }));
  for (const { origin, load } of turns) await runRound(origin, load, Math.min(seconds, WARM_UP_SECONDS));
  for (let round = 1; round <= rounds; round++) {
    for (const { name, origin, load, results } of round % 2 ? turns : turns.toReversed()) {
      await setTimeout(DRAIN_MS);
      const result = await runRound(origin, load, seconds);
      results.push(result);
      progress(`  ${round}/${rounds} ${name}: ${result.rate.toFixed(0)}/s, p99 ${result.p99.toFixed(1)} ms`);
    }
  }
  return turns.map(({ results }) => results);
}
