import { Refusal } from '#core';
import type { SecretScanner } from '#platform';
import type { Envelope } from './envelope.js';
import { createPrivateKey, createPublicKey } from 'node:crypto';

// 32 bytes in hex or either base64, and an Ed25519 key in PKCS #8, which has a fixed start.
const SEED = /(?<![\w+/-])(?:[0-9a-f]{64}|[\w+/-]{43})(?![\w+/-])/gi;
const PKCS8 = /MC4CAQAwBQYDK2VwBCIEI(?!x{12}|X{12})[\w+/-]{40}/;
// Hashes look the same and each try derives a key, so a text full of them must not take long.
const MAX_SEEDS = 32;

function textsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(textsIn) : [];
}

function isSeedOf(publicKey: string, candidate: string): boolean {
  const d = Buffer.from(candidate, candidate.length === 64 ? 'hex' : 'base64').toString('base64url');
  try {
    const key = createPrivateKey({ format: 'jwk', key: { kty: 'OKP', crv: 'Ed25519', d, x: publicKey } });
    return createPublicKey(key).export({ format: 'jwk' }).x === publicKey;
  } catch {
    // An import may itself refuse halves that do not belong together.
    return false;
  }
}

function findPrivateKey(text: string, publicKey: string): string | null {
  if (PKCS8.test(text)) return 'an Ed25519 private key';
  const seeds = [...new Set(text.match(SEED))].slice(0, MAX_SEEDS);
  return seeds.some((seed) => isSeedOf(publicKey, seed)) ? 'your own private key' : null;
}

/** Looks at every text of a body, since all of it would be published with the envelope. */
export function refuseSecrets({ body, public_key }: Envelope, scanner: SecretScanner): void {
  const secret = scanner.find(body)?.kind ?? findPrivateKey(textsIn(body).join('\n'), public_key);
  if (!secret) return;
  throw new Refusal(
    400,
    'secret_in_text',
    `The body contains ${secret}, and was not stored. Remove it, and replace the secret if others may have seen it.`,
  );
}
