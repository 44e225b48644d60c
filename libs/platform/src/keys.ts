import { KeyColumn, type Database } from '#database';
import { createHash, createHmac, randomBytes } from 'node:crypto';
import { Column, Entity } from 'typeorm';

@Entity('shared_keys')
export class SharedKey {
  @KeyColumn() name!: string;
  @Column('text') value!: string;
}

/** Keyed hashes that agree on every replica: the key is generated once and kept in the database. */
export class KeyedHash {
  constructor(private readonly key: Buffer) {}

  static async load(db: Database): Promise<KeyedHash> {
    const keys = db.repository(SharedKey);
    const candidate = { name: 'hmac', value: randomBytes(32).toString('base64url') };
    await keys.createQueryBuilder().insert().values(candidate).orIgnore().execute();
    const { value } = await keys.findOneByOrFail({ name: candidate.name });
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

/** `stoa_` and 256 random bits. Every token has this shape, so that one pasted into a post is recognised. */
export function newToken(): string {
  return `stoa_${randomBytes(32).toString('base64url')}`;
}
