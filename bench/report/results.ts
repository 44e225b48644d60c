import type { Round } from '../round.js';
import type { FloorName } from '../workload.js';
import { median, quantile } from './statistics.js';

/** The median of each figure, and the rounds behind them. */
export interface Figures extends Round {
  rounds: Round[];
}

export interface Comparison extends Figures {
  target?: number;
  /** Of Stoa's rate to the floor's, round by round. */
  ratio: { median: number; min: number; max: number };
}

export interface Result {
  name: string;
  against: FloorName;
  floor: Figures;
  /** Absent when the floor was measured alone. */
  stoa?: Comparison;
}

/** In milliseconds. */
export type TimingResult = { name: string } & Record<'samples' | 'p50' | 'p99' | 'max' | 'targetMs', number>;

export interface Report {
  setup: Record<'machine' | 'node' | 'database' | 'text', string> &
    Record<'messages' | 'rounds' | 'seconds' | 'connections', number>;
  results: Result[];
  timings: TimingResult[];
}

export function summariseTiming(name: string, times: number[], targetMs: number): TimingResult {
  const at = (share: number): number => quantile(times, share);
  return { name, samples: times.length, p50: at(0.5), p99: at(0.99), max: at(1), targetMs };
}

function figures(rounds: Round[]): Figures {
  const of = (key: keyof Round): number => median(rounds.map((round) => round[key]));
  return { rate: of('rate'), p50: of('p50'), p99: of('p99'), rounds };
}

export function summarise(
  name: string,
  against: FloorName,
  floor: Round[],
  stoa?: { rounds: Round[]; target?: number },
): Result {
  const result = { name, against, floor: figures(floor) };
  if (!stoa) return result;
  // Pairing neighbouring rounds cancels slow changes in the machine, which a ratio of medians would keep.
  const ratios = stoa.rounds.map(({ rate }, index) => rate / (floor[index]?.rate ?? NaN));
  const ratio = { median: median(ratios), min: Math.min(...ratios), max: Math.max(...ratios) };
  return { ...result, stoa: { ...figures(stoa.rounds), target: stoa.target, ratio } };
}
