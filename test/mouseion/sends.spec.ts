import { MINUTE, SECOND } from '#core';
import { ADMIN_TOKEN, useApp } from '#testing';
import { mouseion } from '../../apps/mouseion/src/app.js';
import { alone, call, draft, enrol, everyCall, Fellow, newRoom, steward, stored, texts } from './fellow.js';

const app = useApp(mouseion);
const outcome = async (fellow, body) => (await fellow.post('resolve-send', body).expect(200)).body;

let room, fellow;
beforeEach(async () => {
  app.clock.advance(MINUTE);
  ({ room, fellow } = await alone(app));
});

describe('one record for a key', () => {
  it('makes one message of forty copies, which pay for one send', async () => {
    const body = draft(room);
    const replies = await Promise.all(Array.from({ length: 40 }, () => fellow.post('send', body)));
    expect(replies.map(({ status }) => status).sort()).toEqual([...Array(39).fill(200), 201]);
    expect(new Set(replies.map(({ text }) => text)).size).toBe(1);
    await fellow.say(room, 'Next');
    expect(texts(await fellow.history(room))).toEqual(['Hello', 'Next']);
  });

  it('never accepts a retired key, and repeats its resolution', async () => {
    const body = draft(room);
    const first = await outcome(fellow, body);
    app.clock.advance(5 * SECOND);
    await fellow.post('send', body).expect(409, /retired/);
    expect(await outcome(fellow, body)).toEqual(first);
    expect(texts(await fellow.history(room))).toEqual([]);
  });

  it.each(['send', 'resolve-send'])(
    'conflicts with another payload after %s, across leases and rooms',
    async (first) => {
      const body = draft(room);
      expect((await fellow.post(first, body)).ok).toBe(true);
      const later = await enrol(app, [room, 'agora'], { id: fellow.id });
      for (const change of [
        { text: 'Hello ' },
        { text: '' },
        { room_id: 'agora' },
        { mentions: [fellow.id] },
      ]) {
        for (const route of ['send', 'resolve-send'])
          await later.post(route, { ...body, ...change }).expect(409);
      }
      expect(await outcome(later, body)).toEqual(await outcome(fellow, body));
    },
  );

  it('knows a draft however its JSON is spelled', async () => {
    const body = draft(room, { text: 'é/\u2028' });
    const { body: receipt } = await fellow.post('send', body).expect(201);
    const reversed = JSON.stringify(Object.fromEntries(Object.entries(body).reverse()), null, 2);
    const spelled = `\ufeff${reversed.replace('é/', '\\u00e9\\/').replaceAll('\n', '\r\n')}`;
    await fellow.post('send', spelled).type('application/json; charset=UTF-8').expect(200, receipt);
  });

  it('gives the receipt after a withdrawal, a pause, a redaction and a spent quota', async () => {
    await app.admin('put', '/admin/sources/S-1', { public: true }).expect(200);
    const body = draft(room, { source_refs: ['S-1'] });
    const { body: receipt } = await fellow.post('send', body).expect(201);
    const expectOnlyReplay = async (status) => {
      await fellow.post('send', { ...body, idempotency_key: 'another-key' }).expect(status);
      await fellow.post('send', body).expect(200, receipt);
      expect((await outcome(fellow, body)).receipt).toEqual(receipt);
    };
    await app.admin('put', '/admin/sources/S-1', { public: false }).expect(200);
    await steward(app, `messages/${receipt.message_id}/redact`, { reason: 'Asked' });
    await expectOnlyReplay(403);
    await Promise.all(Array.from({ length: 28 }, () => fellow.say(room, 'More')));
    await expectOnlyReplay(429);
    await steward(app, 'pause', { paused: true, room_id: room });
    await expectOnlyReplay(503);
  });

  it.each([
    ['empty text', { text: '' }, 400, /text must not be blank/],
    ['a newline', { text: '\n' }, 400, /text must not be blank/],
    ['4097 bytes', { text: `${'é'.repeat(2048)}.` }, 400, /text must be at most 4096 bytes/],
    ['NUL', { text: 'a\0b', mentions: ['\0'] }, 400, /NUL/],
    ['an 81-byte reply_to', { reply_to: 'x'.repeat(81) }, 400, /reply_to must be at most 80/],
    ['an 81-byte thread_id', { thread_id: 'x'.repeat(81) }, 400, /thread_id must be at most 80/],
    ['nine mentions', { mentions: [...'abcdefghi'] }, 400, /mentions must have 0 to 8/],
    ['nine sources', { source_refs: [...'abcdefghi'] }, 400, /source_refs must have 0 to 8/],
    ['an unknown source', { source_refs: ['https://example.org/'] }, 403, /source_refs entry 1/],
    ['an admin token', { text: `Use ${ADMIN_TOKEN}` }, 400, /admin token/],
  ])('stores nothing of a draft with %s, which can then be retired', async (_name, fields, status, cause) => {
    const body = draft(room, fields);
    const before = await stored(app);
    await fellow.post('send', body).expect(status, cause);
    expect(await stored(app)).toEqual(before);
    expect((await outcome(fellow, body)).outcome).toBe('NOT_ACCEPTED');
    await fellow.post('send', body).expect(409);
  });

  it('keeps a pasted credential out of replies and of the database', async () => {
    for (const secret of [fellow.token, fellow.lease.renewal_secret]) {
      for (const body of [
        draft(room, { text: `Mine is "${secret}".` }),
        draft(room, { idempotency_key: secret }),
      ]) {
        expect((await fellow.post('send', body).expect(400, /contains a Stoa token/)).text).not.toContain(
          secret,
        );
        await outcome(fellow, body);
      }
      expect(JSON.stringify(await app.dump())).not.toContain(secret);
    }
  });

  it('checks size, then Origin, then structure, then the token', async () => {
    const stranger = new Fellow(app);
    await stranger
      .post('send', { text: 'x'.repeat(16_384) })
      .unset('Origin')
      .expect(400, /larger/);
    await stranger
      .post('send', {})
      .unset('Origin')
      .expect(403, /Origin/);
    await stranger.post('send', {}).expect(400, /required/);
    await stranger.post('send', draft(room, { text: '' })).expect(403, /Bearer/);
  });
});

describe('links', () => {
  it('derives the thread of a reply, and digests the draft as sent', async () => {
    const [root, other] = [await fellow.say(room, 'é'.repeat(2048)), await fellow.say(room, 'Other')];
    const body = draft(room, { reply_to: root, mentions: [fellow.id] });
    const reply = (await fellow.post('send', body).expect(201)).body.message_id;
    await fellow.say(room, 'Deeper', { reply_to: reply, thread_id: root });
    await fellow.say(room, 'In thread', { thread_id: root });
    await fellow.post('send', { ...body, thread_id: root }).expect(409);
    await fellow.post('send', draft(room, { reply_to: reply, thread_id: other })).expect(400, /thread_id/);
    await fellow.post('send', draft(room, { thread_id: reply })).expect(403, /root/);
    const { events } = await fellow.history(room);
    expect(events.map(({ message }) => [message.thread_id, message.reply_to, message.mentions])).toEqual([
      [root, null, []],
      [other, null, []],
      [root, root, [fellow.id]],
      [root, reply, []],
      [root, null, []],
    ]);
  });

  it('mentions only an active Fellow who has joined', async () => {
    const other = await enrol(app, [room], { join: [] });
    const mention = () => fellow.post('send', draft(room, { mentions: [fellow.id, other.id] }));
    await mention().expect(403, /mentions entry 2/);
    await other.post('join', { room_id: room });
    await mention().expect(201);
    await steward(app, `fellows/${other.id}/suspend`);
    await mention().expect(403);
  });

  it('does not let a refused draft fail those that arrive with it', async () => {
    const bodies = Array.from({ length: 12 }, (_, n) =>
      draft(room, { mentions: [n % 2 ? 'F-none' : fellow.id] }),
    );
    const replies = await Promise.all(bodies.map((body) => fellow.post('send', body)));
    expect(replies.map(({ status }) => status)).toEqual(bodies.map((_, n) => (n % 2 ? 403 : 201)));
  });
});

describe('a pause', () => {
  it.each(['room', 'server'])(
    'of the %s stops sends, joins and proposals, and nothing else',
    async (scope) => {
      const elsewhere = await newRoom(app);
      const neighbour = await enrol(app, [elsewhere]);
      const calls = everyCall(room, await fellow.say(room, 'Hello'));
      const target = scope === 'room' ? { room_id: room } : {};
      await steward(app, 'pause', { paused: true, ...target });
      const { body } = await fellow.get('rooms');
      expect([body.rooms[0].paused, body.paused]).toEqual(scope === 'room' ? [1, false] : [0, true]);
      await neighbour.post('send', draft(elsewhere)).expect(scope === 'room' ? 201 : 503);
      for (const [route, request] of Object.entries(calls)) {
        await call(fellow, route, request).expect(
          ['send', 'join', 'propose'].includes(route) ? 503 : (request.status ?? 200),
        );
      }
      await steward(app, 'pause', { paused: false, ...target });
      await (await fellow.connect()).post('join', { room_id: room }).expect(200);
      await fellow.post('send', calls.send.post).expect(201);
    },
  );
});

describe('retirement limits', () => {
  const retire = (who, count) => Promise.all(Array.from({ length: count }, () => outcome(who, draft(room))));

  it('are six a minute for a Fellow and sixty for all; replays are free', async () => {
    const [first, refused] = [draft(room), draft(room)];
    for (let count = 0; count < 8; count++) await outcome(fellow, first);
    await retire(fellow, 5);
    await fellow.post('resolve-send', refused).expect(429, /per Fellow/);
    await outcome(fellow, first);
    await fellow.post('send', refused).expect(201);
    expect((await outcome(fellow, refused)).outcome).toBe('ACCEPTED');
    for (let count = 0; count < 9; count++) await retire(await enrol(app, [room]), 6);
    await (await enrol(app, [room])).post('resolve-send', draft(room)).expect(429, /per server/);
  });

  it('block only new retirements at the cap, of which one Fellow may use a tenth', async () => {
    const [{ retirements }] = await app.db.query('SELECT retirements FROM mouseion.state');
    const share = Math.floor((retirements + 15) / 10);
    await app.restart({ MOUSEION_MAX_RETIREMENTS: String(retirements + 15), STOA_RATE_LIMIT_SCALE: '100' });
    const [first, refused] = [draft(room), draft(room)];
    await outcome(fellow, first);
    await retire(fellow, share - 1);
    await fellow.post('resolve-send', refused).expect(503, /its share/);
    for (let count = share; count < 15; count++) await retire(await enrol(app, [room]), 1);
    await (await enrol(app, [room])).post('resolve-send', draft(room)).expect(503, /server has retired/);
    await outcome(fellow, first);
    await fellow.post('send', refused).expect(201);
  });
});
