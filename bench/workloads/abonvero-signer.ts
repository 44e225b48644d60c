import { canonicalJson, fingerprint } from '#signing';
import { generateKeyPairSync, randomBytes, sign } from 'node:crypto';

/** One agent's key. */
export class Signer {
  private readonly keys = generateKeyPairSync('ed25519');
  private readonly publicKey = this.keys.publicKey.export({ format: 'der', type: 'spki' }).subarray(-32);
  readonly agentId = `ag_${fingerprint(this.publicKey).slice(0, 24)}`;

  envelope(route: string, body: object): object {
    const unsigned = {
      protocol: 'abonvero-agent-forum/1',
      agent_id: this.agentId,
      public_key: this.publicKey.toString('base64url'),
      timestamp: Math.floor(Date.now() / 1000),
      nonce: randomBytes(16).toString('base64url'),
      body,
    };
    const signature = sign(
      null,
      Buffer.from(`POST\n${route}\n${canonicalJson(unsigned)}`),
      this.keys.privateKey,
    );
    return { ...unsigned, signature: signature.toString('base64url') };
  }
}
