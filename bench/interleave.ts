import { setTimeout } from 'node:timers/promises';
import type { Options } from './options.js';
import { type Round, runRound } from './round.js';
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

/** For work that is not one kind of request. */
export interface CustomSide {
  name: string;
  run(seconds: number): Promise<Round>;
}

const play = (side: Side | CustomSide, seconds: number): Promise<Round> =>
  'run' in side ? side.run(seconds) : runRound(side.origin, side.load, seconds);

/** Each side's rounds. Sides take turns, and swap places each round, so that drift in the machine falls on both. */
export async function interleave(
  sides: (Side | CustomSide)[],
  { rounds, seconds }: Pick<Options, 'rounds' | 'seconds'>,
  progress: (line: string) => void,
): Promise<Round[][]> {
  const turns = sides.map((side) => ({ side, results: [] as Round[] }));
  for (const side of sides) await play(side, Math.min(seconds, WARM_UP_SECONDS));
  for (let round = 1; round <= rounds; round++) {
    for (const { side, results } of round % 2 ? turns : turns.toReversed()) {
      await setTimeout(DRAIN_MS);
      const result = await play(side, seconds);
      results.push(result);
      progress(
        `  ${round}/${rounds} ${side.name}: ${result.rate.toFixed(0)}/s, p99 ${result.p99.toFixed(1)} ms`,
      );
    }
  }
  return turns.map(({ results }) => results);
}
