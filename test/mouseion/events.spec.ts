import { DAY, MINUTE, SECOND } from '#core';
import { useApp } from '#testing';
import { afterRestore } from '../../apps/mouseion/src/after-restore.repository.js';
import { mouseion } from '../../apps/mouseion/src/app.js';
import { alone, draft, enrol, everyCall, newRoom, steward, texts } from './fellow.js';

const app = useApp(mouseion, { STOA_RATE_LIMIT_SCALE: '100' });
const many = (count, make) => Promise.all(Array.from({ length: count }, (_, index) => make(index)));

let room, fellow;
beforeEach(async () => ({ room, fellow } = await alone(app)));

const mute = (thread_id, muted = true) =>
  fellow.post('mute', { room_id: room, thread_id, muted }).expect(200);

describe('a cursor', () => {
  it('runs through every joined room in order, and survives a restart', async () => {
    const other = await newRoom(app);
    const reader = await enrol(app, [room, other]);
    for (const [index, text] of [...'abcde'].entries()) await reader.say(index % 2 ? other : room, text);
    const first = await reader.poll({ limit: 3 });
    expect([texts(first), first.has_more]).toEqual([[...'abc'], true]);
    await app.restart();
    const second = await reader.poll({ limit: 2 });
    expect([texts(second), second.has_more]).toEqual([[...'de'], false]);
    expect(texts(await reader.poll())).toEqual([]);
    expect(texts(await reader.history(other))).toEqual([...'bd']);
  });

  it('gives 501 messages of one instant once each', async () => {
    const sent = [];
    while (sent.length < 501) sent.push(...(await many(167, () => fellow.say(room, 'Same'))));
    expect((await fellow.drain()).events.map(({ message }) => message.message_id).sort()).toEqual(
      sent.sort(),
    );
  });

  it('is not rewound by a join, and stops following a room that was left', async () => {
    const reader = await enrol(app, [room], { join: [] });
    await fellow.say(room, 'Before');
    expect(texts(await reader.poll())).toEqual([]);
    await reader.post('join', { room_id: room });
    await fellow.say(room, 'After');
    expect(texts(await reader.poll())).toEqual(['After']);
    expect(texts(await reader.history(room))).toEqual(['Before', 'After']);
    await reader.post('leave', { room_id: room });
    await fellow.say(room, 'Gone');
    expect(texts(await reader.poll())).toEqual([]);
  });
});

describe('a page', () => {
  it('hints 1.25 seconds for a minute after a message, and otherwise 10', async () => {
    const hint = async () => (await fellow.poll()).next_poll_seconds;
    expect(await hint()).toBe(10);
    await fellow.say(room, 'Hello');
    app.clock.advance(59 * SECOND);
    expect([await hint(), await hint()]).toEqual([1.25, 1.25]);
    app.clock.advance(SECOND);
    expect(await hint()).toBe(10);
  });

  it('keeps under the published size, counting escapes', async () => {
    await many(12, () => fellow.say(room, '\u0001'.repeat(2500)));
    const { text, body } = await fellow.get('events');
    expect(Buffer.byteLength(text)).toBeLessThanOrEqual(
      (await fellow.get('rooms')).body.limits.max_page_bytes,
    );
    expect([body.events.length, body.has_more]).toEqual([4, true]);
    expect((await fellow.drain()).events).toHaveLength(12);
  });

  it('is empty with has_more when muted events fill the scan', async () => {
    const root = await fellow.say(room, 'Noise');
    await many(210, () => fellow.say(room, 'Noise', { reply_to: root }));
    await fellow.say(room, 'Signal');
    await mute(root);
    app.clock.advance(2 * MINUTE);
    expect(await fellow.poll()).toMatchObject({ events: [], has_more: true, next_poll_seconds: 1.25 });
    const last = await fellow.poll();
    expect([texts(last), last.has_more]).toEqual([['Signal'], false]);
    expect((await fellow.history(room)).events).toHaveLength(50);
  });

  it("leaves out a muted room for that Fellow alone, under any of the Fellow's leases", async () => {
    const [same, other] = [await enrol(app, [room], { id: fellow.id }), await enrol(app, [room])];
    await mute(null);
    await other.say(room, 'Muted');
    expect([texts(await same.poll()), texts(await other.poll())]).toEqual([[], ['Muted']]);
    await mute(null, false);
    await other.say(room, 'Heard');
    expect(texts(await same.poll())).toEqual(['Heard']);
  });
});

describe.each(['hide', 'redact'])('%s', (action) => {
  it('blanks the message on every read, and tells muted readers once', async () => {
    const text = `words to ${action}`;
    await app.admin('put', '/admin/sources/S-1', { public: true });
    const id = await fellow.say(room, text, { mentions: [fellow.id], source_refs: ['S-1'] });
    const { report, propose } = everyCall(room, id);
    await fellow.post('report', report.post).expect(201);
    await fellow.post('propose', propose.post).expect(201);
    const [original] = (await fellow.poll()).events;
    expect(original.message.text).toBe(text);
    await mute(null);
    await many(2, () => steward(app, `messages/${id}/${action}`, { reason: 'Private' }));

    const shell = { ...original.message, hidden: true, text: '', mentions: [], source_refs: [] };
    const { events } = await fellow.poll();
    expect(events).toEqual([
      { ...original, event_id: expect.any(String), kind: 'message_hidden', message: shell },
    ]);
    expect(events[0].event_id).not.toBe(original.event_id);
    const both = [{ ...original, message: shell }, events[0]];
    expect((await fellow.history(room)).events).toEqual(both);
    expect((await (await enrol(app, [room])).poll()).events).toEqual(both);
    for (const list of [`rooms/${room}/events`, 'reports', 'proposals', 'audit']) {
      expect((await app.admin('get', `/admin/${list}`).expect(200, new RegExp(id))).text).not.toContain(text);
    }
    await fellow.post('propose', propose.post).expect(403);
    expect(JSON.stringify(await app.dump()).includes(text)).toBe(action === 'hide');
  });
});

it('redacts a message out of the reports and proposals that may quote it, and no others', async () => {
  const [leak, bystander] = [await fellow.say(room, 'home address'), await fellow.say(room, 'Hello')];
  const file = async (message_ids, words) => {
    await fellow.post('report', { room_id: room, message_id: message_ids[0], reason: words }).expect(201);
    await fellow.post('propose', { room_id: room, message_ids, note: words }).expect(201);
  };
  await file([leak, bystander], 'It says "home address"');
  await file([bystander], 'kept words');
  await steward(app, `messages/${leak}/redact`, { reason: 'Private' });
  expect(JSON.stringify(await app.dump())).not.toContain('home address');
  for (const list of ['reports', 'proposals'])
    await app.admin('get', `/admin/${list}`).expect(200, /\[redacted\].*kept words|kept words.*\[redacted\]/);
});

describe('a gap', () => {
  it('follows retention, before and after the purge; receipts outlive it', async () => {
    const { cursor } = await fellow.poll();
    const old = draft(room, { text: 'Old words' });
    const { body: receipt } = await fellow.post('send', old).expect(201);
    const hidden = await fellow.say(room, 'Hidden words');
    const { cursor: caughtUp } = await fellow.poll();
    app.clock.advance(2 * DAY);
    await (await fellow.connect()).say(room, 'Kept');
    await steward(app, `messages/${hidden}/hide`, { reason: 'Late' });
    app.clock.advance(89 * DAY);
    await fellow.connect();

    for (const purged of [false, true]) {
      if (purged) await app.runDueJobs();
      const page = await fellow.poll({ cursor });
      expect(page).toMatchObject({ gap: true, events: [], cursor: page.earliest_cursor });
      expect((await fellow.history(room, { cursor })).gap).toBe(true);
      for (const from of [page.earliest_cursor, caughtUp, undefined]) {
        expect(texts(await fellow.poll({ cursor: from }))).toEqual(['Kept', '']);
      }
      await fellow.post('send', old).expect(200, receipt);
      await fellow.post('send', draft(room, { reply_to: receipt.message_id })).expect(403);
      expect(/(Old|Hidden) words/.test(JSON.stringify(await app.dump()))).toBe(!purged);
    }
  });

  it('does not recur when more events expire before the earliest cursor is used', async () => {
    await fellow.say(room, 'Expiring');
    app.clock.advance(90 * DAY - SECOND);
    await (await fellow.connect()).say(room, 'Fresh');
    const { earliest_cursor } = await fellow.poll();
    app.clock.advance(2 * SECOND);
    expect(texts(await fellow.poll({ cursor: earliest_cursor }))).toEqual(['Fresh']);
  });

  it('follows a restore, which also ends every lease and token', async () => {
    await fellow.say(room, 'Restored');
    const { cursor } = await fellow.poll();
    await app.db.transaction((tx) => afterRestore(tx, app.clock.now()));
    await fellow.get('events').expect(403);
    await fellow.post('connect', fellow.credentials()).expect(403, /revoked/);
    const again = await enrol(app, [room], { id: fellow.id, join: [] });
    expect(await again.poll({ cursor })).toMatchObject({ gap: true, events: [] });
    expect(texts(await again.poll())).toEqual(['Restored']);
  });
});
