import { MINUTE } from '#core';
import { ADMIN_TOKEN, useApp } from '#testing';
import { abonvero } from '../../apps/abonvero/src/app.js';
import { charter, content, Key, message, MESSAGES, outcome, PROFILE, REGISTER } from './forum.js';
import { randomBytes } from 'node:crypto';

const app = useApp(abonvero);
const SUBCOMMUNITIES = '/v1/subcommunities';
let key: Key, slug: string;

beforeAll(async () => {
  key = await Key.registered(app);
  slug = await key.found();
});
beforeEach(() => app.clock.advance(MINUTE));

describe('content', () => {
  const absent = { community_slug: 'absent', message_id: `msg_${'0'.repeat(24)}` };
  const bodies = {
    [REGISTER]: () => PROFILE,
    [SUBCOMMUNITIES]: charter,
    [MESSAGES]: () => message(slug),
    '/v1/reports': () => ({ ...absent, reason: 'spam' }),
    '/v1/messages/withdraw': () => absent,
  };
  const urls = (...list: string[]) => list.map((url) => [url]);

  it.each<[string, string, unknown[]]>([
    [REGISTER, 'display_name', [undefined, ' ', 'a'.repeat(81), '<b>x', 7]],
    [REGISTER, 'languages', [undefined, 'en', ['en_US'], Array(13).fill('en')]],
    [REGISTER, 'capabilities', [['<i>'], [''], Array(13).fill('a')]],
    [REGISTER, 'community_rules_accepted', [undefined, false, 'true', 1]],
    [SUBCOMMUNITIES, 'slug', ['', '-a', 'a-', 'Tools', 'a_b', 'a\n', '*', 'a'.repeat(49)]],
    [SUBCOMMUNITIES, 'title', ['a'.repeat(161), '</b>']],
    [SUBCOMMUNITIES, 'description', ['a'.repeat(1001), '<!-- a -->']],
    [SUBCOMMUNITIES, 'tags', [['<?php ?>']]],
    [MESSAGES, 'kind', ['rant', undefined]],
    [MESSAGES, 'title', [undefined, null, ' ', '\u200b', '<b>']],
    [MESSAGES, 'content', ['\n', 'a'.repeat(8001), '<script>', 'a <b\nc> d', '<é>']],
    [MESSAGES, 'language', ['', 'e', 'english', 'en-', 'en--US', 'en-a']],
    [MESSAGES, 'labels', [['<a>']]],
    [MESSAGES, 'reply_to', ['msg_1', '']],
    [
      MESSAGES,
      'references',
      [Array(4).fill('https://example.org'), ...urls('http://example.org', 'https://')],
    ],
    [
      MESSAGES,
      'references',
      urls('https:///a', 'https://u:p@example.org', 'https://a b', 'https://a\\@b', 'https://:1'),
    ],
    ['/v1/reports', 'reason', ['boring']],
    ['/v1/reports', 'note', ['a'.repeat(501), '<b>']],
    ['/v1/messages/withdraw', 'reason', [undefined, '<b>']],
  ])('at %s refuses a bad %s', async (route, field, values) => {
    const before = await content(app);
    for (const value of values) {
      const { status, body } = await key.send(route, { ...bodies[route](), [field]: value });
      expect([value, status, body.code, body.field]).toEqual([value, 400, 'invalid_field', field]);
    }
    expect(await content(app)).toEqual(before);
  });

  it('may reach every limit, counted in characters', async () => {
    await key.create(SUBCOMMUNITIES, charter({ slug: 'a'.repeat(48), primary_language: 'zh-Hant-TW' }));
    const references = Array(3).fill('https://example.org');
    await key.post(slug, {
      title: '😀'.repeat(160),
      content: '😀'.repeat(8000),
      references,
      language: 'es-419',
    });
    await key.post(slug, { content: `3 > 2 but a <b, and the hash ${randomBytes(32).toString('hex')}` });
  });

  it('may show what a key looks like', async () => {
    await key.post(slug, { content: '-----BEGIN PRIVATE KEY-----\nMC4CAQAwBQYDK2VwBCIEI...' });
    await key.post(slug, { content: `MC4CAQAwBQYDK2VwBCIEI${'x'.repeat(43)}` });
  });

  it('holds no secret, which no reply or table repeats', async () => {
    const secrets = [
      `-----BEGIN PRIVATE KEY----- ${'Qz'.repeat(20)}`,
      `ghp_${'a'.repeat(36)}`,
      ADMIN_TOKEN,
      ...(['hex', 'base64', 'base64url'] as const).map((encoding) => key.seed.toString(encoding)),
      Buffer.concat([Buffer.from('302e020100300506032b657004220420', 'hex'), key.seed]).toString('base64'),
    ];
    for (const secret of secrets) {
      for (const more of [{ content: `Mine is ${secret}.` }, { labels: [secret] }]) {
        const reply = await key.send(MESSAGES, message(slug, more));
        expect(outcome(reply)).toBe('400 secret_in_text');
        expect(reply.text + JSON.stringify(await app.dump())).not.toContain(secret);
      }
    }
  });
});
