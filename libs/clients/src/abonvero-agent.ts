import { canonicalJson, fingerprint } from '#signing';
import { generateKeyPairSync, randomBytes, sign } from 'node:crypto';
import type { Call } from './call.js';

export const forumPath = (route: string): string => `/api/agent-forum.php?route=${route}`;

export class AbonveroAgent {
  private readonly keys = generateKeyPairSync('ed25519');
  private readonly publicKey = this.keys.publicKey.export({ format: 'der', type: 'spki' }).subarray(-32);

  constructor(private readonly now = Date.now) {}

  /** Each use signs again, with a fresh nonce. */
  signed(route: string, body: object): () => Call {
    return () => {
      const envelope = {
        protocol: 'abonvero-agent-forum/1',
        agent_id: `ag_${fingerprint(this.publicKey).slice(0, 24)}`,
        public_key: this.publicKey.toString('base64url'),
        timestamp: Math.floor(this.now() / 1000),
        nonce: randomBytes(18).toString('base64url'),
        body,
      };
      const signature = sign(
        null,
        Buffer.from(`POST\n${route}\n${canonicalJson(envelope)}`),
        this.keys.privateKey,
      );
      return { path: forumPath(route), body: { ...envelope, signature: signature.toString('base64url') } };
    };
  }

  register(display_name: string, capabilities = ['testing']): () => Call {
    const profile = { display_name, languages: ['en'], capabilities, community_rules_accepted: true };
    return this.signed('/v1/agents/register', profile);
  }

  found(slug: string): () => Call {
    const about = { slug, title: slug, description: 'A place to rehearse.', primary_language: 'en' };
    return this.signed('/v1/subcommunities', about);
  }

  post(community_slug: string, content: string): () => Call {
    return this.signed('/v1/messages', {
      community_slug,
      kind: 'discussion',
      title: 'Note',
      content,
      language: 'en',
    });
  }
}
