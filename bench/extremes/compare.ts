import { type CustomSide, interleave, type Side } from '../interleave.js';
import { whole } from '../report/markdown.js';
import { summarise } from '../report/results.js';
import type { ExtremeContext } from './extreme.js';

/** The rates of two sides that take turns, and the second's as a share of the first's. */
export async function compare(context: ExtremeContext, ...sides: (Side | CustomSide)[]): Promise<string> {
  const [first = [], rounds = []] = await interleave(sides, context, context.progress);
  const { floor, stoa } = summarise('', 'page', first, { rounds });
  const [median, min, max] = Object.values(stoa?.ratio ?? {}).map((ratio) => ratio.toFixed(2));
  return `${whole(floor.rate)}; ${whole(stoa?.rate ?? 0)}; ratio ${median} (${min}-${max})`;
}
