// Node's decoder skips what it cannot read. Encoding again leaves each value exactly one accepted spelling.
function decode(text: string, bytes: number, encoding: 'base64' | 'base64url'): Buffer | null {
  const raw = Buffer.from(text, encoding);
  return raw.length === bytes && raw.toString(encoding) === text ? raw : null;
}

/** Exactly `bytes` bytes in padded standard base64, or null. */
export const decodeBase64 = (text: string, bytes: number): Buffer | null => decode(text, bytes, 'base64');

/** Exactly `bytes` bytes in unpadded base64url, or null. */
export const decodeBase64Url = (text: string, bytes: number): Buffer | null =>
  decode(text, bytes, 'base64url');
