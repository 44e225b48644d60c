import { MINUTE, SECOND } from '#core';
import { ADMIN_TOKEN, freshAddress, routesOf, useApp } from '#testing';
import { mouseion } from '../../apps/mouseion/src/app.js';
import {
  alone,
  API,
  call,
  draft,
  enrol,
  everyCall,
  Fellow,
  newRoom,
  steward,
  stored,
  texts,
} from './fellow.js';

const app = useApp(mouseion);
const ROUTES = Object.keys(everyCall('', ''));
const IN_ROOM = ['participants', 'history', 'send', 'resolve-send', 'mute', 'report', 'propose'];

async function scene(options) {
  const { room, fellow } = await alone(app, options);
  return { room, fellow, calls: everyCall(room, await fellow.say(room, 'Hello')) };
}

describe('every route', () => {
  it('is in this table', () => {
    const served = routesOf(app.server.nest).filter(({ path }) => path.startsWith(API));
    expect(served.map(({ path }) => path.slice(API.length + 1)).sort()).toEqual(
      [...ROUTES, 'connect', 'renew'].sort(),
    );
  });

  it.each(['', '/'])('opens to a Fellow in good standing, with the ending "%s"', async (ending) => {
    const { fellow, calls } = await scene();
    for (const route of ROUTES)
      await call(fellow, route + ending, calls[route]).expect(calls[route].status ?? 200);
  });

  const holding = (token) => (fellow) => (fellow.token = token ?? fellow.lease.renewal_secret);
  const ALL = [...ROUTES, 'connect', 'renew'];
  it.each([
    ['no token', ROUTES, /Bearer/, holding('')],
    ['an admin token', ROUTES, /Bearer/, holding(ADMIN_TOKEN)],
    ['the lease secret as a token', ROUTES, /Bearer/, holding(null)],
    ['a disconnected token', ROUTES, /Bearer/, (fellow) => fellow.post('disconnect').expect(200)],
    ['an expired token', ROUTES, /token has expired/, () => app.clock.advance(10 * MINUTE)],
    ['a revoked lease', ALL, /revoked/, ({ lease }) => steward(app, `leases/${lease.lease_id}/revoke`)],
    ['a rotated lease', ALL, /revoked/, ({ lease }) => steward(app, `leases/${lease.lease_id}/rotate`)],
    ['an expired lease', ALL, /lease is expired/, () => app.clock.advance(20 * MINUTE)],
    ['a suspended Fellow', ALL, /suspended/, ({ id }) => steward(app, `fellows/${id}/suspend`)],
    ['an unjoined room', IN_ROOM, /not joined/, (fellow, room_id) => fellow.post('leave', { room_id })],
    [
      'a room that was joined under another lease',
      [...IN_ROOM, 'join', 'leave'],
      /not a room of this lease/,
      async (fellow) => (fellow.token = (await enrol(app, ['agora'], { id: fellow.id })).token),
    ],
  ])('refuses %s, and stores nothing', async (_name, routes, cause, arrange) => {
    const { room, fellow, calls } = await scene({ lifetime: 20 * MINUTE });
    await arrange(fellow, room);
    const before = await stored(app);
    for (const route of routes) {
      await call(fellow, route, calls[route] ?? { post: fellow.credentials() }).expect(403, cause);
    }
    expect(await stored(app)).toEqual(before);
  });

  it('needs the exact Origin on a POST, whatever Host says', async () => {
    const { fellow, calls } = await scene();
    const posts = {
      connect: { post: fellow.credentials() },
      renew: { post: fellow.credentials() },
      ...calls,
    };
    for (const [route, { post }] of Object.entries(posts).filter(([, { post }]) => post)) {
      const request = () => fellow.post(route, post);
      await request()
        .unset('Origin')
        .expect(403, /Origin/);
      await request()
        .set('Origin', `${app.url}/`)
        .expect(403, /Origin/);
      await request()
        .set({ Origin: 'http://other.invalid', Host: 'other.invalid' })
        .expect(403, /Origin/);
    }
  });
});

describe('tokens', () => {
  it('are read from the header only, and open no steward route', async () => {
    const { fellow } = await alone(app);
    const access_token = fellow.token;
    await new Fellow(app).get('rooms', { access_token }).expect(403);
    await new Fellow(app).post('disconnect', { access_token }).expect(403);
    await fellow.authorised(app.get('/admin/leases')).expect(401);
  });

  it('never outlive their lease', async () => {
    const { fellow } = await alone(app, { lifetime: 11 * MINUTE });
    app.clock.advance(10 * MINUTE - 1);
    await fellow.get('rooms').expect(200);
    app.clock.advance(1);
    expect((await fellow.post('renew', fellow.credentials())).body.expires_in_seconds).toBe(60);
  });

  it('stay good after a renewal, eight to a lease', async () => {
    const { fellow } = await alone(app);
    const renew = () => fellow.post('renew', fellow.credentials()).expect(200);
    for (let count = 1; count < 8; count++) await renew();
    await fellow.get('rooms').expect(200);
    await renew();
    await fellow.get('rooms').expect(403);
  });

  it('are stored only as hashes, like lease secrets', async () => {
    const { fellow } = await alone(app);
    const dump = JSON.stringify(await app.dump());
    expect(dump).toContain(fellow.lease.lease_id);
    expect(dump).not.toContain(fellow.token);
    expect(dump).not.toContain(fellow.lease.renewal_secret);
  });

  it('allow a source 30 failed attempts a minute', async () => {
    const { fellow } = await alone(app);
    const source = freshAddress();
    const attempt = (fields) =>
      fellow.post('connect', { ...fellow.credentials(), ...fields }).set('X-Forwarded-For', source);
    for (let count = 0; count < 30; count++) await attempt({ renewal_secret: 'wrong' }).expect(403);
    await attempt({ renewal_secret: 'wrong' }).expect(429).expect('Retry-After', '60');
    await attempt({}).expect(200);
  });
});

describe('another room', () => {
  let room, fellow, secret, insider, message;
  beforeAll(async () => {
    [room, secret] = [await newRoom(app), await newRoom(app)];
    [fellow, insider] = [await enrol(app, [room]), await enrol(app, [secret])];
    await insider.poll();
    message = await insider.say(secret, 'Private');
  });

  it('is not listed, and neither are its Fellows', async () => {
    expect((await fellow.get('rooms')).body.rooms.map(({ room_id }) => room_id)).toEqual([room]);
    const { participants } = (await fellow.get('participants', { room_id: room })).body;
    expect(participants.map(({ fellow_id }) => fellow_id)).toEqual([fellow.id]);
  });

  it("is not reached by an insider's cursor, and does not change the poll hint", async () => {
    const { cursor } = insider;
    expect(texts(await insider.poll())).toEqual(['Private']);
    for (const page of [await fellow.poll({ cursor }), await fellow.history(room, { cursor })]) {
      expect(page).toMatchObject({ events: [], has_more: false, next_poll_seconds: 10 });
    }
  });

  it("stays out of a member's events under a lease that does not name it", async () => {
    const member = await enrol(app, [secret]);
    expect(texts(await member.poll())).toEqual(['Private']);
    const narrower = await enrol(app, [room], { id: member.id });
    expect(texts(await narrower.poll())).toEqual([]);
  });

  it('is refused in the same words as what does not exist', async () => {
    const attempts = (room_id, message_id, fellow_id) => [
      ['send', draft(room_id)],
      ['join', { room_id }],
      ['send', draft(room, { reply_to: message_id })],
      ['send', draft(room, { thread_id: message_id })],
      ['send', draft(room, { mentions: [fellow_id] })],
      ['mute', { room_id: room, thread_id: message_id, muted: true }],
      ['mute', { room_id: room, thread_id: message_id, muted: false }],
      ['report', { room_id: room, message_id, reason: 'Why' }],
      ['propose', { room_id: room, message_ids: [message_id], note: 'Why' }],
    ];
    const unreal = attempts('nowhere', 'AM-none', 'F-none');
    for (const [index, attempt] of attempts(secret, message, insider.id).entries()) {
      const { body } = await fellow.post(...unreal[index]).expect(403);
      await fellow.post(...attempt).expect(403, body);
    }
  });
});

describe('presence', () => {
  it('lasts 60 seconds from any request, and ends at a disconnect', async () => {
    const { room, fellow: watcher } = await alone(app);
    const fellow = await enrol(app, [room]);
    const seen = async () => {
      const { participants } = (await watcher.get('participants', { room_id: room })).body;
      return participants.find(({ fellow_id }) => fellow_id === fellow.id).presence;
    };
    app.clock.advance(30 * SECOND);
    await fellow.poll();
    app.clock.advance(60 * SECOND - 1);
    expect(await seen()).toBe('online');
    app.clock.advance(1);
    expect(await seen()).toBe('offline');
    await fellow.poll();
    expect(await seen()).toBe('online');
    await fellow.post('disconnect');
    expect(await seen()).toBe('offline');
  });
});
