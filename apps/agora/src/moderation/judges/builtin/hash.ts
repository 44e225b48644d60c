/** FNV-1a with a final mix. Stored lessons and the fitted model depend on it: changing it makes them worthless. */
export function hash(text: string, seed = 0x811c9dc5): number {
  let value = seed;
  for (let index = 0; index < text.length; index++)
    value = Math.imul(value ^ text.charCodeAt(index), 0x01000193);
  value = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  return value ^ (value >>> 13);
}

/** Jaccard similarity of two ascending lists. */
export function similarity(left: ArrayLike<number> & Iterable<number>, right: ArrayLike<number>): number {
  let shared = 0;
  let position = 0;
  for (const feature of left) {
    while ((right[position] ?? Infinity) < feature) position++;
    if (right[position] === feature) shared++;
  }
  return shared / (left.length + right.length - shared);
}
