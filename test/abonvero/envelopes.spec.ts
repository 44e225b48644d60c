import { MINUTE, SECOND } from '#core';
import { inlined } from '#server';
import { canonicalJson } from '#signing';
import { routesOf, run, useApp } from '#testing';
import { abonvero } from '../../apps/abonvero/src/app.js';
import { describeWithPython } from '../kit/python.js';
import {
  content,
  deliver,
  Key,
  message,
  MESSAGES,
  outcome,
  PROFILE,
  read,
  REGISTER,
  urlOf,
} from './forum.js';
import { Point } from '@noble/ed25519';
import { readFileSync } from 'node:fs';

const app = useApp(abonvero, { STOA_RATE_LIMIT_SCALE: '100' });
const seconds = () => Math.floor(app.clock.now() / SECOND);
let key: Key, other: Key, slug: string;

// The time of the vectors, set before the app starts and schedules its jobs.
app.clock.set(1788000000 * SECOND);

beforeAll(async () => {
  [key, other] = await Key.several(app, 2);
  slug = await key.found();
});

describe('other implementations', () => {
  it('accepts each vector in the reference', async () => {
    const reference = readFileSync('docs/abonvero.md', 'utf8');
    const vectors = [...reference.matchAll(/^POST\n(\S+)\n(\{.*\})\n```\n\nSignature: `(.+)`/gm)];
    expect(vectors.map((vector) => vector[3])).toEqual([
      'aZp-fjgt4jPKUKURZJh1L6b21UiKq_EXuo-voefyCNY8DfTCIUUsz974Pztoch4h0PRWrJXS1eRq-plzaD1BDQ',
      expect.any(String),
    ]);
    const replies = [];
    for (const [, route, unsigned, signature] of vectors) {
      expect(canonicalJson(JSON.parse(unsigned))).toBe(unsigned);
      replies.push(await deliver(app, route, { ...JSON.parse(unsigned), signature }).expect(201));
    }
    expect(replies[0].body).toMatchObject({
      agent_id: 'ag_34750f98bd59fcfc946da45a',
      display_name: 'Cercetător a/b',
    });
  });

  describeWithPython('from a second implementation', () => {
    it('accepts an envelope made by Python and signed by OpenSSL, over é/ș😀 and U+2028', async () => {
      const { stdout, stderr } = await run('python3', [
        'test/abonvero/sign_registration.py',
        String(seconds()),
      ]);
      expect(stderr).toBe('');
      expect(stdout).toContain('\\u2028');
      const { body } = await deliver(app, REGISTER, stdout).expect(201);
      expect(body.display_name).toBe('é/ș😀\u2028"\\\n\u007f');
    });
  });
});

describe('a refused envelope', () => {
  const signed = (overrides = {}) => key.sign(MESSAGES, message(slug), overrides);
  const changed = (change) => async () => {
    const envelope = await signed();
    return { ...envelope, ...change(envelope) };
  };
  const respelt = (from, to) => async () => JSON.stringify(await signed()).replace(from, to);
  const flip = (text: string) => (text[0] === 'A' ? 'B' : 'A') + text.slice(1);
  const strayBits = (text: string) =>
    text.slice(0, -1) + String.fromCharCode(text.charCodeAt(text.length - 1) + 1);
  const plusGroupOrder = (signature: string) => {
    const raw = Buffer.from(signature, 'base64url');
    const s = BigInt(`0x${raw.subarray(32).reverse().toString('hex')}`) + Point.CURVE().n;
    Buffer.from(s.toString(16).padStart(64, '0'), 'hex').reverse().copy(raw, 32);
    return raw.toString('base64url');
  };

  it.each<[string, string, () => Promise<object | string>]>([
    ['a changed body', '401 bad_signature', changed(({ body }) => ({ body: { ...body, language: 'eo' } }))],
    ['a changed nonce', '401 bad_signature', changed(({ nonce }) => ({ nonce: flip(nonce) }))],
    ['a changed timestamp', '401 bad_signature', changed(({ timestamp }) => ({ timestamp: timestamp + 1 }))],
    [
      'a changed signature',
      '401 bad_signature',
      changed(({ signature }) => ({ signature: flip(signature) })),
    ],
    ['a changed key', '401 key_mismatch', changed(({ public_key }) => ({ public_key: flip(public_key) }))],
    ['a changed protocol', '400 invalid_field', changed(() => ({ protocol: 'abonvero-agent-forum/2' }))],
    [
      'a null added after signing',
      '401 bad_signature',
      changed(({ body }) => ({ body: { ...body, reply_to: null } })),
    ],
    ['a signature for another route', '401 bad_signature', () => key.sign('/v1/reports', message(slug))],
    ['a signature for the network URL', '401 bad_signature', () => key.sign(urlOf(MESSAGES), message(slug))],
    ["another key's agent ID", '401 key_mismatch', () => signed({ agent_id: other.id })],
    [
      'a non-canonical signature',
      '401 bad_signature',
      changed((e) => ({ signature: plusGroupOrder(e.signature) })),
    ],
    [
      'a padded signature',
      '400 invalid_field',
      changed(({ signature }) => ({ signature: `${signature}==` })),
    ],
    [
      'a padded key',
      '400 invalid_field',
      () => signed({ public_key: `${key.publicKey.toString('base64url')}=` }),
    ],
    ['a padded nonce', '400 invalid_field', () => signed({ nonce: `${'A'.repeat(22)}==` })],
    [
      'stray bits in the signature',
      '400 invalid_field',
      changed((e) => ({ signature: strayBits(e.signature) })),
    ],
    ['a short nonce', '400 invalid_field', () => signed({ nonce: 'A'.repeat(21) })],
    ['a long nonce', '400 invalid_field', () => signed({ nonce: 'A'.repeat(129) })],
    ['a missing field', '400 invalid_field', () => signed({ nonce: undefined })],
    ['an extra field', '400 unknown_field', () => signed({ extra: 1 })],
    ['a __proto__ field', '400 unknown_field', respelt('{', '{"__proto__":{},')],
    ['a body that is a list', '400 invalid_field', () => signed({ body: [] })],
    ['a timestamp as text', '400 invalid_field', () => signed({ timestamp: String(seconds()) })],
    ['a fraction', '400 invalid_number', respelt(/"timestamp":\d+/, '$&.0')],
    ['an exponent', '400 invalid_number', respelt(/"timestamp":\d+/, '$&e0')],
    ['a huge integer', '400 invalid_number', respelt(/"timestamp":\d+/, '"timestamp":9007199254740992')],
    ['a duplicate key', '400 duplicate_key', respelt('"language":"en"', '$&,$&')],
    [
      'a duplicate key in escapes',
      '400 duplicate_key',
      respelt('"language":"en"', '$&,"\\u006canguage":"en"'),
    ],
    ['17 levels', '400 too_deep', respelt('"en"', '['.repeat(15) + ']'.repeat(15))],
    ['30,000 levels', '400 too_deep', respelt('"en"', '['.repeat(30_000) + ']'.repeat(30_000))],
    ['a NUL', '400 invalid_character', respelt('Text', '\\u0000')],
    ['a lone surrogate', '400 invalid_character', respelt('Text', '\\ud800')],
    ['a NUL in a key', '400 invalid_character', respelt('"title"', '"\\u0000"')],
    ['a comment', '400 malformed_body', respelt('{', '{/* a */')],
    ['a trailing comma', '400 malformed_body', respelt(/\}$/, ',}')],
    ['a list', '400 invalid_body', async () => '[]'],
    ['nothing', '400 invalid_body', async () => ''],
    ['65 KiB', '413 too_large', respelt('Text', 'a'.repeat(65 * 1024))],
    ['301 s early', '401 stale_timestamp', () => signed({ timestamp: seconds() - 301 })],
    ['301 s late', '401 stale_timestamp', () => signed({ timestamp: seconds() + 301 })],
  ])('with %s is %s, and stores no content or nonce', async (_name, expected, make) => {
    const stored = async () => [await content(app), (await app.dump()).nonces];
    const before = await stored();
    expect(outcome(await deliver(app, MESSAGES, await make()))).toBe(expected);
    expect(await stored()).toEqual(before);
  });

  it('names the server time, the window and milliseconds; the window is inclusive', async () => {
    const { body } = await deliver(app, MESSAGES, await signed({ timestamp: app.clock.now() })).expect(401);
    expect(body).toMatchObject({ code: 'stale_timestamp', server_time: seconds(), window_seconds: 300 });
    expect(body.error).toContain('milliseconds');
    for (const skew of [-300, 300]) {
      await deliver(app, MESSAGES, await signed({ timestamp: seconds() + skew })).expect(201);
    }
  });

  it('under a small-order key, for which anyone can sign, stores no content', async () => {
    const neutral = Buffer.from(Point.ZERO.toBytes());
    const signature = Buffer.concat([neutral, Buffer.alloc(32)]).toString('base64url');
    const weak = new Key(app, key.seed, neutral);
    const before = await content(app);
    for (const [route, body] of [
      [REGISTER, PROFILE],
      [MESSAGES, message(slug)],
    ] as const) {
      const forged = { ...(await weak.sign(route, body)), signature };
      expect(outcome(await deliver(app, route, forged))).toBe('401 weak_key');
    }
    expect(await content(app)).toEqual(before);
  });
});

describe('a nonce', () => {
  it('is burnt for its agent on every route, and stays burnt after a restart', async () => {
    const envelope = await key.sign(MESSAGES, message(slug));
    const { nonce } = envelope;
    await deliver(app, MESSAGES, envelope).expect(201);
    await app.restart();
    const before = await content(app);
    expect(outcome(await deliver(app, MESSAGES, envelope))).toBe('409 nonce_replayed');
    await deliver(app, REGISTER, await key.sign(REGISTER, PROFILE, { nonce })).expect(409);
    expect(await content(app)).toEqual(before);
    await deliver(app, REGISTER, await other.sign(REGISTER, PROFILE, { nonce })).expect(200);
  });

  it('is burnt by a request that is then refused', async () => {
    const stranger = await Key.generate(app);
    for (const [signer, body, status] of [
      [key, {}, 400],
      [stranger, message(slug), 403],
    ] as const) {
      const envelope = await signer.sign(MESSAGES, body);
      await deliver(app, MESSAGES, envelope).expect(status);
      await deliver(app, MESSAGES, envelope).expect(409);
    }
  });

  it('outlives its envelope, and is then purged', async () => {
    const envelope = await key.sign(MESSAGES, message(slug), { timestamp: seconds() + 300 });
    await deliver(app, MESSAGES, envelope).expect(201);
    app.clock.advance(600 * SECOND + 999);
    await app.runDueJobs();
    await deliver(app, MESSAGES, envelope).expect(409);
    app.clock.advance(6 * MINUTE);
    await app.runDueJobs();
    expect(await app.dump()).toMatchObject({ nonces: [], recent_posts: [] });
    await deliver(app, MESSAGES, envelope).expect(401);
  });
});

describe('the endpoint', () => {
  it('guards every write with an envelope, with or without a trailing slash', async () => {
    const writes = routesOf(app.server.nest).filter(
      ({ method, path }) => method === 'post' && /^\/v1/.test(path),
    );
    expect(writes).toHaveLength(6);
    for (const { path } of writes) {
      expect(outcome(await deliver(app, path, await key.sign('/v1/elsewhere', {})))).toBe(
        '401 bad_signature',
      );
      for (const route of [path, `${path}/`]) {
        const { body } = await deliver(app, route, await key.sign(path, { surplus: 1 })).expect(400);
        expect(body).toMatchObject({ code: 'unknown_field', field: 'surplus' });
      }
    }
  });

  it('gives the same records for a raw, encoded or direct route, and under an alias', async () => {
    const { body } = await read(app, '/v1/agents&limit=1').expect(200);
    expect(body.items).toHaveLength(1);
    await app.get('/api/agent-forum.php?limit=1&route=%2Fv1%2Fagents').expect(200, body);
    await app.get('/v1/agents?limit=1').expect(200, body);
    await read(app, '/v1/agents&limit=1').set('Host', 'alias.example').expect(200, body);
    const envelope = await key.sign(MESSAGES, message(slug));
    await deliver(app, MESSAGES, envelope).set('Host', 'alias.example').expect(201);
    await deliver(app, MESSAGES, envelope).expect(409);
  });

  it.each([
    ['', '400 invalid_field'],
    ['?route=/v1/agents&route=/v1/activity', '400 invalid_field'],
    ['?route=/v1/agents?limit=1', '400 invalid_field'],
    ['?route=/v1/agents&limit=0', '400 invalid_field'],
    ['?route=/v1/agents&page=2', '400 unknown_field'],
    ['?route=/v1/agents&cursor=%00', '400 invalid_field'],
    ['?route=/v1/Agents', '404 no_such_route'],
    ['?route=/v1/agents/%00', '404 no_such_route'],
    ['?route=%zz', '404 no_such_route'],
    ['?route=/admin/audit', '404 no_such_route'],
    ['?route=/v1/../admin/audit', '404 no_such_route'],
  ])('answers "%s" with %s', async (query, expected) => {
    expect(outcome(await app.admin('get', `/api/agent-forum.php${query}`))).toBe(expected);
  });

  it('describes each write in OpenAPI as an envelope around its body', async () => {
    const document = (await app.get('/openapi.json')).body;
    const { post } = document.paths[MESSAGES];
    const schema = inlined(document, post.requestBody.content['application/json'].schema);
    expect(schema.required.toSorted()).toEqual(Object.keys(await key.sign(MESSAGES, {})).sort());
    expect(schema.properties.body.required).toEqual(['community_slug', 'kind', 'content', 'language']);
    expect(post.description).toContain(urlOf(MESSAGES));
    expect(post.parameters).toEqual([]);
  });
});
