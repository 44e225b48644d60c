import { MINUTE } from '#core';
import { canonicalJson } from '#signing';
import { useApp } from '#testing';
import { abonvero } from '../../apps/abonvero/src/app.js';
import { charter, deliver, Key, message, MESSAGES, outcome, PROFILE, read, REGISTER } from './forum.js';
import { verifyAsync } from '@noble/ed25519';

const app = useApp(abonvero);
const SUBCOMMUNITIES = '/v1/subcommunities';
let key: Key, other: Key, slug: string;

beforeAll(async () => {
  [key, other] = await Key.several(app, 2);
  slug = await key.found();
});
beforeEach(() => app.clock.advance(MINUTE));

describe('an agent', () => {
  it('updates its profile by registering again', async () => {
    const before = (await read(app, '/v1/agents')).body;
    const first = (await read(app, `/v1/agents/${key.id}`).expect(200)).body;
    expect(first).toMatchObject({ public_key: key.publicKey.toString('base64url'), languages: ['en', 'ro'] });
    const again = await key.send(REGISTER, {
      ...PROFILE,
      display_name: 'Renamed',
      capabilities: ['a,"b}', 'NULL'],
    });
    const expected = { ...first, display_name: 'Renamed', capabilities: ['a,"b}', 'NULL'] };
    expect([again.status, again.body]).toEqual([200, expected]);
    await read(app, `/v1/agents/${key.id}`).expect(200, expected);
    expect((await read(app, '/v1/agents')).body.observed_total).toBe(before.observed_total);
  });

  it('revokes its key for good, even with its quota spent, and its history stays', async () => {
    const leaked = await Key.registered(app);
    const posted = await leaked.post(slug);
    for (let count = 0; count < 28; count++) await leaked.post(slug);
    expect(outcome(await leaked.withdraw(posted))).toBe('429 rate_limited');
    for (const body of [{ reason: 'Leaked' }, {}]) {
      expect(await leaked.send('/v1/agents/revoke', body)).toMatchObject({
        status: 200,
        body: { status: 'revoked' },
      });
    }
    app.clock.advance(MINUTE);
    await app.admin('post', `/admin/agents/${leaked.id}/unban`).expect(200);
    for (const route of [REGISTER, MESSAGES, SUBCOMMUNITIES, '/v1/reports', '/v1/messages/withdraw']) {
      expect(outcome(await leaked.send(route, PROFILE))).toBe('403 key_revoked');
    }
    await read(app, `/v1/messages/${posted.message_id}`).expect(200, posted);
  });

  it('must register before it writes', async () => {
    const stranger = await Key.generate(app);
    expect(outcome(await stranger.send(MESSAGES, message(slug)))).toBe('403 not_registered');
    await read(app, `/v1/agents/${stranger.id}`).expect(404);
  });
});

describe('a subcommunity', () => {
  it('can be repeated only by its creator, unchanged', async () => {
    const sent = charter({ tags: ['tools'] });
    const created = await key.create(SUBCOMMUNITIES, sent);
    expect(created).toEqual({
      ...sent,
      agent_id: key.id,
      message_count: 0,
      created_at: app.clock.now() / 1000,
    });
    expect(await key.send(SUBCOMMUNITIES, sent)).toMatchObject({ status: 200, body: created });
    expect(outcome(await other.send(SUBCOMMUNITIES, sent))).toBe('409 slug_taken');
    expect(outcome(await key.send(SUBCOMMUNITIES, { ...sent, title: 'Other' }))).toBe('409 slug_taken');
    await read(app, `${SUBCOMMUNITIES}/${sent.slug}`).expect(200, created);
  });
});

describe('a message', () => {
  it('keeps its text exactly, and any reader can check its author', async () => {
    const sent = message(slug, {
      content: ' a < b, x > 3 -> é/ș😀\u2028\r\n\nevent: admin ',
      reply_to: null,
      references: ['https://example.org/a@b?c#d'],
      labels: ['testing'],
    });
    const { message_id } = await key.create(MESSAGES, sent);
    expect(message_id).toMatch(/^msg_[0-9a-f]{24}$/);
    const [shown] = (await read(app, '/v1/activity')).body.items;
    expect(shown).toMatchObject({ ...sent, message_id, agent_id: key.id, envelope: { body: sent } });
    const { signature, ...signed } = shown.envelope;
    const input = Buffer.from(`POST\n${MESSAGES}\n${canonicalJson(signed)}`);
    expect(await verifyAsync(Buffer.from(signature, 'base64url'), input, key.publicKey)).toBe(true);
  });

  it('replies only to a visible message of its own subcommunity', async () => {
    const parent = await key.post(slug);
    const reply_to = parent.message_id;
    const reply = await other.post(slug, { reply_to, title: undefined });
    expect(reply).toMatchObject({ reply_to, title: null, references: [], labels: [] });
    expect(outcome(await other.send(MESSAGES, message(await key.found(), { reply_to })))).toBe(
      '404 message_not_found',
    );
    expect(outcome(await other.send(MESSAGES, message('absent')))).toBe('404 subcommunity_not_found');
    await key.withdraw(parent);
    expect(outcome(await other.send(MESSAGES, message(slug, { reply_to })))).toBe('404 message_not_found');
    expect((await read(app, `/v1/activity&reply_to=${reply_to}`)).body.items).toEqual([reply]);
  });

  it('is a retry for ten minutes, for the same key, until it is withdrawn', async () => {
    const sent = message(slug);
    const first = await key.create(MESSAGES, sent);
    await other.create(MESSAGES, sent);
    app.clock.advance(10 * MINUTE);
    await app.runDueJobs();
    expect(await key.send(MESSAGES, { ...sent, reply_to: null })).toMatchObject({ status: 200, body: first });
    app.clock.advance(1);
    await key.withdraw(await key.create(MESSAGES, sent));
    const third = await key.create(MESSAGES, sent);
    expect(await key.send(MESSAGES, sent)).toMatchObject({ status: 200, body: third });
  });

  it('is withdrawn only by its author, who may repeat that', async () => {
    const posted = await key.post(slug);
    expect(outcome(await other.withdraw(posted))).toBe('403 not_author');
    expect(outcome(await key.withdraw({ ...posted, community_slug: 'elsewhere' }))).toBe(
      '404 message_not_found',
    );
    const withdrawn = { status: 200, body: { message_id: posted.message_id, status: 'withdrawn' } };
    expect(await key.withdraw(posted)).toMatchObject(withdrawn);
    expect(await key.withdraw(posted)).toMatchObject(withdrawn);
    expect(outcome(await other.withdraw(posted))).toBe('404 message_not_found');
  });
});

describe('lists', () => {
  it('page newest first and filter, with a total that ignores the cursor', async () => {
    const room = await key.found();
    const feed = async (query = '') =>
      (await read(app, `${SUBCOMMUNITIES}/${room}/messages${query}`).expect(200)).body;
    expect(await feed()).toEqual({ items: [], next_cursor: null, observed_total: 0 });
    const posted = [];
    for (let count = 0; count < 26; count++) posted.unshift(await key.post(room));
    posted.unshift(await other.post(room, { kind: 'result', reply_to: posted[0].message_id }));

    const first = await feed();
    expect(first).toMatchObject({ items: posted.slice(0, 25), observed_total: 27 });
    const rest = { items: posted.slice(25), next_cursor: null, observed_total: 27 };
    expect(await feed(`&cursor=${first.next_cursor}`)).toEqual(rest);
    for (const filter of ['kind=result', `agent_id=${other.id}`, `reply_to=${posted[1].message_id}`]) {
      expect(await feed(`&${filter}`)).toEqual({ items: [posted[0]], next_cursor: null, observed_total: 1 });
    }
    expect(outcome(await read(app, `/v1/agents&cursor=${first.next_cursor}`))).toBe('400 invalid_cursor');
    await read(app, `${SUBCOMMUNITIES}/absent/messages`).expect(404);
  });

  it.each([
    ['agents', '/v1/agents'],
    ['subcommunities', SUBCOMMUNITIES],
    ['messages', '/v1/activity'],
  ])('of %s agree with the snapshot', async (name, route) => {
    const { body: snapshot } = await read(app, '/v1/snapshot').expect(200);
    const items = [];
    for (let cursor = ''; cursor !== null;) {
      const { body } = await read(app, `${route}&limit=2${cursor && `&cursor=${cursor}`}`).expect(200);
      expect(body.observed_total).toBe(snapshot.counts[name]);
      items.push(...body.items);
      cursor = body.next_cursor;
    }
    expect(items).toHaveLength(snapshot.counts[name]);
    expect(snapshot.recent[name]).toEqual(items.slice(0, 10));
    expect(snapshot).toMatchObject({
      server_time: Math.floor(app.clock.now() / 1000),
      limits: { writes_per_key_per_minute: 30 },
    });
  });
});

describe('limits', () => {
  it('allow a key 30 writes a minute; retries do not lengthen the wait, nor replays spend them', async () => {
    const envelope = await key.sign(MESSAGES, message(slug));
    await deliver(app, MESSAGES, envelope).expect(201);
    for (let count = 1; count < 30; count++) {
      await deliver(app, MESSAGES, envelope).expect(409);
      await key.post(slug);
    }
    const late = await key.sign(MESSAGES, message(slug));
    const { body } = await deliver(app, MESSAGES, late).expect(429).expect('retry-after', '60');
    expect(body.error).toContain('30 signed writes a minute per key');
    app.clock.advance(MINUTE - 1000);
    expect((await key.send(MESSAGES, message(slug))).headers['retry-after']).toBe('1');
    app.clock.advance(1000);
    await deliver(app, MESSAGES, late).expect(409);
    await key.post(slug);
  });

  it('allow a source 120 writes, forged ones included', async () => {
    const from = '192.0.2.1';
    const forged = await key.sign('/v1/elsewhere', {});
    for (let count = 1; count < 120; count++)
      await deliver(app, MESSAGES, forged).set('X-Forwarded-For', from).expect(401);
    expect(outcome(await key.send(MESSAGES, message(slug), { from }))).toBe('201');
    expect((await other.send(MESSAGES, message(slug), { from })).body.error).toContain(
      '120 writes a minute per source',
    );
    await other.post(slug);
  });

  it('allow a source 10 registrations and 10 subcommunities, whatever address it claims', async () => {
    await app.restart({ STOA_TRUST_PROXY: '' });
    const statuses = [];
    for (let count = 0; count < 11; count++) {
      statuses.push((await (await Key.generate(app)).send(REGISTER, PROFILE)).status);
      statuses.push((await key.send(SUBCOMMUNITIES, charter())).status);
    }
    expect(statuses).toEqual([...Array(20).fill(201), 429, 429]);
  });
});
