/** A well-mixed 32-bit hash (MurmurHash3's finaliser), so that neighbouring numbers give unrelated results. */
export function mix(value: number): number {
  let hash = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
  return (hash ^ (hash >>> 16)) >>> 0;
}

/** Numbers in [0, 1) that depend only on the seed. */
export function seeded(seed: number): () => number {
  let state = mix(seed);
  return () => mix((state = (state + 0x9e3779b9) | 0)) / 2 ** 32;
}

/** The item at `index`, wrapping around. */
export function cycle<T>(items: readonly T[], index: number): T {
  const item = items[index % items.length];
  if (item === undefined) throw new Error('There is nothing to choose from.');
  return item;
}
