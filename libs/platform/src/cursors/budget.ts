/** A page ends with the item that takes its JSON past this. */
export const PAGE_BYTES = 1024 * 1024;

/** Up to this much is read at once. A page of more is a bulk read, and waits its turn. */
export const LIGHT_BYTES = 128 * 1024;

/** More than the bytes of a value as JSON, and far quicker to find. No character takes over six. */
function ceiling(value: unknown): number {
  if (typeof value === 'string') return 6 * value.length + 64;
  let bytes = 64;
  if (typeof value === 'object') for (const key in value) bytes += ceiling(Reflect.get(value, key));
  return bytes;
}

/** How many of the items go on a page. */
export function fitting(items: unknown[]): number {
  if (ceiling(items) <= PAGE_BYTES) return items.length;
  let bytes = 0;
  const last = items.findIndex((item) => (bytes += Buffer.byteLength(JSON.stringify(item))) > PAGE_BYTES);
  return last < 0 ? items.length : last + 1;
}
