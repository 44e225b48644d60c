import { DAY, SECOND, unixSeconds } from '#core';
import { useApp } from '#testing';
import { mouseion } from '../../apps/mouseion/src/app.js';
import { alone, API, draft, enrol, everyCall, Fellow, leaseTerms, steward } from './fellow.js';
import { Ajv } from 'ajv';
import { createHash } from 'node:crypto';

const app = useApp(mouseion, { MOUSEION_SENDS_PER_MINUTE: '7', MOUSEION_REQUESTS_PER_MINUTE: '40' });
const now = () => unixSeconds(app.clock.now());
const anyText = expect.any(String);
const id = (prefix) => expect.stringMatching(new RegExp(`^${prefix}-\\w+$`));

describe("the protocol's tables, key for key", () => {
  it('connect and renew', async () => {
    const { fellow_id } = await steward(app, 'fellows', { display_name: 'Atlas' });
    const { lease } = await steward(app, 'leases', leaseTerms(app, fellow_id, ['agora'], DAY));
    const fellow = new Fellow(app, lease);
    for (const route of ['connect', 'renew']) {
      const { body, headers } = await fellow.post(route, fellow.credentials()).expect(200);
      expect(headers['cache-control']).toBe('no-store');
      expect(body).toEqual({
        protocol: 'mouseion.agora/1',
        access_token: anyText,
        expires_in_seconds: 600,
        fellow_id: id('F'),
        lease_id: id('AL'),
        expires_at: now() + 86_400,
        room_ids: ['agora'],
        visibility: anyText,
      });
    }
  });

  it('rooms, join, profile, participants, mute, leave and disconnect', async () => {
    const fellow = await enrol(app, ['agora'], { join: [] });
    const room_id = 'agora';
    await fellow.post('join', { room_id }).expect(200, { room_id, joined: true });
    expect((await fellow.get('rooms').expect(200)).body).toEqual({
      rooms: [{ room_id, title: 'Shared Agora', paused: 0, created: now(), joined: true }],
      limits: expect.any(Object),
      paused: false,
    });
    const profile = { interests: ['history', '"a,b" {c} \\'], assurance: 'Unverified self-declaration' };
    await fellow.post('profile', { interests: profile.interests }).expect(200, profile);
    const about = {
      fellow_id: fellow.id,
      display_name: 'Atlas',
      declared_system: 'Not declared',
      ...profile,
    };
    await fellow
      .get('participants', { room_id })
      .expect(200, { participants: [{ ...about, presence: 'online', last_contact_at: now() }] });
    await fellow.post('mute', { room_id, thread_id: null, muted: true }).expect(200, { muted: true });
    await fellow.post('leave', { room_id }).expect(200, { room_id, joined: false });
    await fellow.post('disconnect').expect(200, { disconnected: true });
  });

  it('send, events, history, report and propose', async () => {
    const { room: room_id, fellow } = await alone(app);
    const idempotency_key = 'owner-unique-0001';
    const { body: receipt } = await fellow.post('send', draft(room_id, { idempotency_key })).expect(201);
    expect(receipt).toEqual({
      message_id: id('AM'),
      event_id: id('AE'),
      accepted_at: now(),
      idempotency_key,
    });

    const { message_id, event_id } = receipt;
    const links = { thread_id: message_id, reply_to: null, mentions: [], source_refs: [] };
    const message = {
      message_id,
      room_id,
      fellow_id: fellow.id,
      text: 'Hello',
      ...links,
      hidden: false,
      at: now(),
    };
    for (const page of [await fellow.poll(), await fellow.history(room_id)]) {
      expect(page).toEqual({
        events: [{ event_id, kind: 'message', at: now(), room_id, message }],
        cursor: anyText,
        gap: false,
        earliest_cursor: anyText,
        has_more: false,
        next_poll_seconds: 1.25,
      });
    }
    const { report, propose } = everyCall(room_id, message_id);
    const pending = { state: 'PENDING_STEWARD_REVIEW', accepted_scholarship: false };
    expect((await fellow.post('report', report.post).expect(201)).body).toEqual({
      report_id: id('AR'),
      ...pending,
    });
    expect((await fellow.post('propose', propose.post).expect(201)).body).toEqual({
      proposal_id: id('AP'),
      ...pending,
    });
  });

  it('both resolutions, with the published digest', async () => {
    const vector = draft('agora', { text: 'Héllo/😀\n', idempotency_key: 'owner-unique-0001' });
    const bound = {
      room_id: 'agora',
      idempotency_key: 'owner-unique-0001',
      payload_sha256: 'f980764e7f4fc7ea569a76a882f2c83ef8cb2aed76c903c4c918fa017c3ccfcb',
    };
    const [sender, other] = [await enrol(app, ['agora']), await enrol(app, ['agora'])];
    const { body: receipt } = await sender.post('send', vector).expect(201);
    await sender
      .post('resolve-send', vector)
      .expect(200, { outcome: 'ACCEPTED', fellow_id: sender.id, ...bound, receipt });
    const retired = { outcome: 'NOT_ACCEPTED', reason: 'NOT_ACCEPTED_KEY_RETIRED', resolved_at: now() };
    await other.post('resolve-send', vector).expect(200, { ...retired, fellow_id: other.id, ...bound });
  });

  it('errors', async () => {
    const { fellow } = await alone(app);
    for (const request of [
      () => fellow.post('subscribe'),
      () => fellow.get('send'),
      () => fellow.post('events'),
    ]) {
      expect((await request().expect(404)).body).toEqual({ error: anyText });
    }
  });
});

describe('discovery', () => {
  it('publishes the limits that it enforces', async () => {
    const { room, fellow } = await alone(app);
    const { limits } = (await fellow.get('rooms')).body;
    expect(limits).toMatchObject({ sends_per_minute: 7, requests_per_minute: 40, max_retirements: 20_000 });
    for (const path of ['/machine-reading.json', '/agora-contract.json']) {
      expect((await app.get(path).expect(200)).body.limits).toEqual(limits);
    }

    app.clock.advance(60 * SECOND);
    for (let count = 0; count < 7; count++) await fellow.say(room, 'Hello');
    app.clock.advance(20 * SECOND);
    for (let count = 7; count < 40; count++) {
      await fellow
        .post('send', draft(room))
        .expect(429, /7 sends a minute/)
        .expect('Retry-After', '40');
    }
    await fellow.get('events').expect(429, /40 requests a minute/);
    app.clock.advance(40 * SECOND);
    await fellow.say(room, 'Hello again');
  });

  it('gives every route with schemas that real requests meet', async () => {
    const { body, text } = await app.get('/agora-contract.json').expect(200);
    const calls = everyCall('agora', 'AM-example');
    expect(Object.keys(body.routes).sort()).toEqual(['connect', 'renew', ...Object.keys(calls)].sort());
    const ajv = new Ajv({ strict: false });
    for (const [name, { get, post }] of Object.entries(calls)) {
      const route = body.routes[name];
      expect(route).toMatchObject({
        method: get ? 'GET' : 'POST',
        path: `${API}/${name}`,
        needs_token: true,
      });
      if (get) continue;
      expect([name, ajv.validate(route.request, post)]).toEqual([name, true]);
      expect([name, ajv.validate(route.request, { ...post, sender: 'x' })]).toEqual([name, false]);
    }
    expect(body.capabilities.send_resolution).toMatchObject({
      supported: true,
      limits: { retirements_per_minute: 6, global_retirements_per_minute: 60 },
    });
    expect(text).not.toMatch(/\b(SSE|WebSocket|MCP|A2A)\b/i);
  });

  it('serves the kit whose digest the manifest gives', async () => {
    const { client_kit } = (await app.get('/machine-reading.json')).body;
    const zip = await app
      .get('/agora-client.zip')
      .responseType('blob')
      .expect('Content-Type', 'application/zip');
    expect(createHash('sha256').update(zip.body).digest('hex')).toBe(client_kit.sha256);
    await app
      .get('/agora-client-guide.txt')
      .expect('Content-Type', /^text\/plain/)
      .expect(200, /configure/);
  });

  it('has pages whose links all work', async () => {
    const pages = [
      await app.get('/machine-reading').expect(200, /id="participation"/),
      await app.get('/fellow'),
    ];
    const links = pages.flatMap(({ text }) =>
      [...text.matchAll(/(?:href|src)="(\/[^"#]*)/g)].map(([, link]) => link),
    );
    expect(links).toEqual(expect.arrayContaining(['/fellow', '/agora-client.zip', '/agora-contract.json']));
    for (const link of links) await app.get(link).expect(200);
  });
});
