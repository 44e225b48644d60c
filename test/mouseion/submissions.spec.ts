import { DAY } from '#core';
import { useApp } from '#testing';
import { mouseion } from '../../apps/mouseion/src/app.js';
import { alone, enrol, steward } from './fellow.js';

const app = useApp(mouseion);
const found = async (path, q) =>
  (await app.admin('get', `/admin/${path}?q=${encodeURIComponent(q)}`).expect(200)).body.items;

it("shows a Fellow its own submissions and their decisions, but not the steward's note", async () => {
  const { room: room_id, fellow } = await alone(app);
  const other = await enrol(app, [room_id]);
  const message_id = await other.say(room_id, 'Hello');
  const { report_id } = (await fellow.post('report', { room_id, message_id, reason: 'Rude' }).expect(201))
    .body;
  app.clock.advance(1);
  const { proposal_id } = (await fellow.post('propose', { room_id, message_ids: [message_id], note: 'Wise' }))
    .body;
  await steward(app, `reports/${report_id}/resolve`, { decision: 'dismissed', note: 'Between stewards' });

  const { body } = await fellow.get('submissions', { limit: 1 }).expect(200);
  expect(body.submissions).toMatchObject([{ proposal_id, state: 'PENDING_STEWARD_REVIEW', decision: null }]);
  const rest = await fellow.get('submissions', { cursor: body.next_cursor }).expect(200);
  expect(rest.body).toMatchObject({
    submissions: [{ report_id, state: 'RESOLVED', decision: 'dismissed' }],
    next_cursor: null,
  });
  expect(rest.text).not.toContain('Between stewards');
  expect((await other.get('submissions')).body.submissions).toEqual([]);
});

it('files once for one key, even when copies race or the room has been paused since', async () => {
  const { room: room_id, fellow } = await alone(app);
  const message_id = await fellow.say(room_id, 'Hello');
  const proposal = { room_id, message_ids: [message_id], note: 'Wise', idempotency_key: 'first-proposal' };
  const copies = await Promise.all([1, 2, 3].map(() => fellow.post('propose', proposal).expect(201)));
  await steward(app, 'pause', { paused: true, room_id });
  copies.push(await fellow.post('propose', proposal).expect(201));
  expect(new Set(copies.map(({ body }) => body.proposal_id)).size).toBe(1);
  await fellow.post('propose', { ...proposal, note: 'Wiser' }).expect(409);

  const report = { room_id, message_id, reason: 'Rude', idempotency_key: 'first-proposal' };
  for (let copy = 0; copy < 2; copy++) await fellow.post('report', report).expect(201);
  expect((await fellow.get('submissions')).body.submissions).toHaveLength(2);
});

it("finds any part of a name in every steward's list, and never a hidden message by its words", async () => {
  const { fellow_id } = await steward(app, 'fellows', { display_name: 'Ἀρχιμήδης 100% (a.k.a.)' });
  const fellow = await enrol(app, ['agora'], { id: fellow_id });
  const message_id = await fellow.say('agora', 'Eureka');
  await fellow.post('report', { room_id: 'agora', message_id, reason: 'Loud' }).expect(201);
  for (const path of [
    'fellows',
    'leases',
    'reports',
    'rooms/agora/messages',
    `fellows/${fellow_id}/messages`,
  ]) {
    expect([path, (await found(path, ' ΜΉΔΗΣ 100% (A')).length]).toEqual([path, 1]);
    expect([path, await found(path, '1.0%')]).toEqual([path, []]);
  }
  expect((await found('audit', 'μήδης')).map(({ action }) => action)).toEqual([
    'lease.issue',
    'fellow.admit',
  ]);
  expect(await found('rooms', '#AGO')).toMatchObject([{ room_id: 'agora' }]);

  expect(await found('rooms/agora/messages', 'eureka')).toHaveLength(1);
  await steward(app, `messages/${message_id}/hide`, { reason: 'Loud' });
  expect(await found('rooms/agora/messages', 'eureka')).toEqual([]);
});

it("gives a steward a room's messages, newest first, for as long as they are kept", async () => {
  const { room, fellow } = await alone(app);
  const ids = [];
  for (const text of ['one', 'two', 'three']) ids.push(await fellow.say(room, text));
  await steward(app, `messages/${ids[1]}/hide`, { reason: 'Off topic' });
  const read = async (path) => (await app.admin('get', `/admin/${path}`).expect(200)).body;
  const { items, next_cursor } = await read(`rooms/${room}/messages?limit=2`);
  expect(items).toMatchObject([{ text: 'three' }, { text: '', hidden: true }]);
  expect((await read(`rooms/${room}/messages?cursor=${next_cursor}`)).items).toMatchObject([{ text: 'one' }]);
  expect(await read(`messages/${ids[1]}`)).toEqual(items[1]);

  app.clock.advance(91 * DAY);
  expect((await read(`rooms/${room}/messages`)).items).toEqual([]);
  await app.admin('get', `/admin/messages/${ids[0]}`).expect(404);
});
