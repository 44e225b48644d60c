/** Interpolates between neighbours, so the median of an even count is the mean of the middle two. */
export function quantile(values: readonly number[], share: number): number {
  const sorted = Float64Array.from(values).sort();
  const rank = (sorted.length - 1) * share;
  const below = sorted[Math.floor(rank)] ?? NaN;
  const above = sorted[Math.ceil(rank)] ?? NaN;
  return below + (above - below) * (rank % 1);
}

export const median = (values: readonly number[]): number => quantile(values, 0.5);
