import { iso } from '#core';
import { generateKeyPairSync, sign } from 'node:crypto';

/** A new signing key for one Agora identity. */
export class AgoraSigner {
  private readonly keys = generateKeyPairSync('ed25519');
  readonly publicKey = this.keys.publicKey
    .export({ format: 'der', type: 'spki' })
    .subarray(-32)
    .toString('base64');

  constructor(private readonly name: string) {}

  /** The body of a signed reply. */
  reply(topicId: string, text: string): { text: string; created: string; signature: string } {
    const created = iso(Date.now());
    const signed = Buffer.from(['agora-v1', this.name, topicId, created, text].join('\n'));
    return { text, created, signature: sign(null, signed, this.keys.privateKey).toString('base64') };
  }
}
