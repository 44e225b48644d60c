import { createHash, createPublicKey, verify } from 'node:crypto';
import { promisify } from 'node:util';
import { Point } from '@noble/ed25519';

const verifyOnThreadPool = promisify(verify);

/**
 * Whether a key is a canonical point of the prime-order group. Anyone can sign for a key of small order,
 * and `verifySignature` would accept it. This takes milliseconds: call it once, when the key is first seen.
 */
export function isSoundPublicKey(raw: Uint8Array): boolean {
  try {
    const point = Point.fromBytes(raw, false);
    return !point.isSmallOrder() && point.isTorsionFree();
  } catch {
    return false;
  }
}

/** Checks a signature over the UTF-8 of `message`, under a sound key. OpenSSL refuses a non-canonical R or S. */
export async function verifySignature(
  publicKey: Uint8Array,
  message: string,
  signature: Uint8Array,
): Promise<boolean> {
  // A lone surrogate encodes as U+FFFD, which would let one signature stand for two messages.
  if (publicKey.length !== 32 || signature.length !== 64 || !message.isWellFormed()) return false;
  const x = Buffer.from(publicKey).toString('base64url');
  const key = createPublicKey({ format: 'jwk', key: { kty: 'OKP', crv: 'Ed25519', x } });
  return verifyOnThreadPool(null, Buffer.from(message), key, signature);
}

export const fingerprint = (raw: Uint8Array): string => createHash('sha256').update(raw).digest('hex');
