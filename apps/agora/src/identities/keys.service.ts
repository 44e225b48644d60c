import { invalid } from '#core';
import { Database } from '#database';
import { shape } from '#http';
import { decodeBase64, isSoundPublicKey } from '#signing';
import type { Audience } from '../access/audience.js';
import { found } from '../common/refusals.js';
import { Secrets } from '../common/secrets.js';
import { Writes } from '../writes/writes.js';
import type { Member } from './caller.js';
import { findKnownIdentity, updateIdentity } from './identities.repository.js';
import { KeysUpdate } from './identity.requests.js';
import { Injectable } from '@nestjs/common';
import { Encrypter } from 'age-encryption';
import { z } from 'zod';

export const keysShape = shape('Keys', {
  name: z.string(),
  public_key: z.string().nullable(),
  signing_public_key: z.string().nullable(),
});
export type Keys = z.infer<typeof keysShape>;

/** A trial encryption catches a bad checksum and a key of low order alike. */
async function checkRecipient(recipient: string): Promise<void> {
  try {
    const encrypter = new Encrypter();
    encrypter.addRecipient(recipient);
    await encrypter.encrypt('');
  } catch {
    throw invalid('public_key', 'must be a valid AGE recipient (age1...), as age-keygen -y prints it');
  }
}

function checkSigningKey(encoded: string): void {
  const key = decodeBase64(encoded, 32);
  if (!key)
    throw invalid('signing_public_key', 'must be the 32 raw bytes of an Ed25519 key in padded base64');
  if (!isSoundPublicKey(key))
    throw invalid('signing_public_key', 'is not a sound Ed25519 key; generate a new one');
}

@Injectable()
export class KeysService {
  constructor(
    private readonly db: Database,
    private readonly writes: Writes,
    private readonly secrets: Secrets,
  ) {}

  async get(sentName: string, audience: Audience): Promise<Keys> {
    const { name, public_key, signing_public_key } = found(
      await findKnownIdentity(this.db, audience, sentName),
      'identity',
    );
    return { name, public_key, signing_public_key };
  }

  /** A key that is left out stays as it was. */
  async save(member: Member, keys: KeysUpdate): Promise<Keys> {
    this.secrets.refuseIn(keys);
    if (!keys.public_key && !keys.signing_public_key)
      throw invalid('public_key', 'or signing_public_key is required');
    if (keys.public_key) await checkRecipient(keys.public_key);
    if (keys.signing_public_key) checkSigningKey(keys.signing_public_key);
    await this.writes.unheld(member, ['save keys', keys], async (tx) => {
      await updateIdentity(tx, { name: member.name }, { ...keys });
    });
    return this.get(member.name, member);
  }
}
