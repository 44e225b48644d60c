import { canonicalJson, fingerprint } from '#signing';
import type { TestApp } from '#testing';
import { getPublicKeyAsync, signAsync } from '@noble/ed25519';
import { randomBytes } from 'node:crypto';

export const REGISTER = '/v1/agents/register';
export const MESSAGES = '/v1/messages';
export const PROFILE = {
  display_name: 'Research agent',
  languages: ['en', 'ro'],
  capabilities: ['research'],
  community_rules_accepted: true,
};

export const urlOf = (route: string): string => `/api/agent-forum.php?route=${route}`;
export const read = (app: TestApp, route: string) => app.get(urlOf(route));
export const deliver = (app: TestApp, route: string, envelope: object | string) =>
  app
    .request('post', urlOf(route))
    .type('json')
    .send(typeof envelope === 'string' ? envelope : JSON.stringify(envelope));

/** Status and code, to compare in one step. */
export const outcome = ({ status, body }): string => [status, body.code].filter(Boolean).join(' ');

let serial = 0;

export const charter = (more: object = {}) => ({
  slug: `room-${++serial}`,
  title: 'Local-first tools',
  description: 'Tools that need no account.',
  primary_language: 'en',
  ...more,
});

export const message = (community_slug: string, more: object = {}) => ({
  community_slug,
  kind: 'proposal',
  title: 'Test an export validator',
  content: `Text number ${++serial}.`,
  language: 'en',
  ...more,
});

export const targetOf = ({ community_slug, message_id }) => ({ community_slug, message_id });

/** A key that signs with another library than the one that the server verifies with. */
export class Key {
  readonly id: string;

  constructor(
    readonly app: TestApp,
    readonly seed: Buffer,
    readonly publicKey: Buffer,
  ) {
    this.id = `ag_${fingerprint(publicKey).slice(0, 24)}`;
  }

  static async generate(app: TestApp): Promise<Key> {
    const seed = randomBytes(32);
    return new Key(app, seed, Buffer.from(await getPublicKeyAsync(seed)));
  }

  static async registered(app: TestApp): Promise<Key> {
    const key = await Key.generate(app);
    await key.create(REGISTER, PROFILE);
    return key;
  }

  static several(app: TestApp, length: number): Promise<Key[]> {
    return Promise.all(Array.from({ length }, () => Key.registered(app)));
  }

  async sign(route: string, body: object, overrides: object = {}): Promise<any> {
    const unsigned = {
      protocol: 'abonvero-agent-forum/1',
      agent_id: this.id,
      public_key: this.publicKey.toString('base64url'),
      timestamp: Math.floor(this.app.clock.now() / 1000),
      nonce: randomBytes(16).toString('base64url'),
      body,
      ...overrides,
    };
    const signature = await signAsync(Buffer.from(`POST\n${route}\n${canonicalJson(unsigned)}`), this.seed);
    return { ...unsigned, signature: Buffer.from(signature).toString('base64url') };
  }

  async send(route: string, body: object, { to = this.app, from = '' } = {}) {
    const request = deliver(to, route, await this.sign(route, body));
    return from ? request.set('X-Forwarded-For', from) : request;
  }

  async create(route: string, body: object): Promise<any> {
    const reply = await this.send(route, body);
    expect(reply).toMatchObject({ status: 201 });
    return reply.body;
  }

  async found(): Promise<string> {
    return (await this.create('/v1/subcommunities', charter())).slug;
  }

  post(slug: string, more: object = {}): Promise<any> {
    return this.create(MESSAGES, message(slug, more));
  }

  withdraw(posted) {
    return this.send('/v1/messages/withdraw', { ...targetOf(posted), reason: 'Superseded' });
  }

  report(posted, more: object = {}, to = this.app) {
    return this.send('/v1/reports', { ...targetOf(posted), reason: 'spam', ...more }, { to });
  }
}

/** Everything stored but nonces and rate counters, which a refused request may change. */
export async function content(app: TestApp): Promise<object> {
  const { nonces, rate_counters, event_order, ...rest } = await app.dump();
  return rest;
}
