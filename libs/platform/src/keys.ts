import type { Database } from '#database';
import { createHash, createHmac, randomBytes } from 'node:crypto';
import { agreeOn } from './keys.repository.js';

export { newToken } from '#core';

/** Keyed hashes that agree on every replica: the key is generated once and kept in the database. */
export class KeyedHash {
  constructor(private readonly key: Buffer) {}

  static async load(db: Database): Promise<KeyedHash> {
    const value = await agreeOn(db, { name: 'hmac', value: randomBytes(32).toString('base64url') });
    return new KeyedHash(Buffer.from(value, 'base64url'));
  }

  /** 22 base64url characters. Hashes made for different purposes are unrelated. */
  of(purpose: string, text: string): string {
    return createHmac('sha256', this.key).update(`${purpose}\n${text}`).digest('base64url').slice(0, 22);
  }
}

export function sha256(text: string): string {
  return createHash('sha256').update(text).digest('hex');
}
