import { SECOND } from '#core';
import { useApp } from '#testing';
import { mouseion } from '../../apps/mouseion/src/app.js';
import { draft, enrol, newRoom, steward, texts } from './fellow.js';
import fc from 'fast-check';

const app = useApp(mouseion, { STOA_RATE_LIMIT_SCALE: '1000' });

const WEIGHTS = {
  send: 45,
  resolve: 25,
  leave: 3,
  join: 10,
  pause: 3,
  resume: 8,
  revoke: 2,
  reissue: 10,
  restart: 1,
};
const step = fc.record({
  action: fc.oneof(
    ...Object.entries(WEIGHTS).map(([name, weight]) => ({ arbitrary: fc.constant(name), weight })),
  ),
  who: fc.nat(1),
  /** Keys come from a window that moves on, so that both new keys and retries keep coming. */
  age: fc.nat(3),
  text: fc.constantFrom('usual', 'usual', 'usual', 'usual', 'changed', ''),
});

/** The status that the rules give, written without the server's code. */
function expected({ action, text }, member, record, paused) {
  if (member.revoked || !member.joined) return 403;
  if (record) return record.text !== text || (action === 'send' && !record.receipt) ? 409 : 200;
  if (action === 'resolve') return 200;
  if (paused) return 503;
  return text === '' ? 400 : 201;
}

it.each([1, 2])('agrees with a model through sends, retries, resolves and upsets (seed %i)', async (seed) => {
  const room_id = await newRoom(app);
  const members = [];
  while (members.length < 2)
    members.push({ fellow: await enrol(app, [room_id]), joined: true, records: new Map() });
  const [posted, statuses, actions] = [[], new Set(), new Set()];
  let paused = false;

  async function write(next, member, idempotency_key) {
    const { action, text } = next;
    const record = member.records.get(idempotency_key);
    const route = action === 'send' ? 'send' : 'resolve-send';
    const { status, body } = await member.fellow.post(route, draft(room_id, { text, idempotency_key }));
    expect([next, status]).toEqual([next, expected(next, member, record, paused)]);
    statuses.add(status);
    if (status === 201) {
      member.records.set(idempotency_key, { text, receipt: body });
      posted.push([body.message_id, text]);
    } else if (status === 200 && record?.receipt) {
      expect(action === 'send' ? body : body.receipt).toEqual(record.receipt);
    } else if (status === 200) {
      expect(body).toMatchObject(record?.resolution ?? { outcome: 'NOT_ACCEPTED' });
      member.records.set(idempotency_key, { text, resolution: body });
    }
  }

  for (const [index, next] of fc.sample(step, { seed, numRuns: 300, unbiased: true }).entries()) {
    const { action } = next;
    const member = members[next.who];
    const { fellow } = member;
    actions.add(action);
    app.clock.advance(SECOND);
    if (action === 'send' || action === 'resolve') {
      await write(next, member, `model-key-${(index >> 3) + next.age}`);
    } else if (action === 'join' || action === 'leave') {
      const status = member.revoked ? 403 : paused && action === 'join' ? 503 : 200;
      await fellow.post(action, { room_id }).expect(status);
      if (status === 200) member.joined = action === 'join';
    } else if (action === 'pause' || action === 'resume') {
      await steward(app, 'pause', { room_id, paused: (paused = action === 'pause') });
    } else if (action === 'restart') {
      await app.restart();
    } else {
      member.revoked = action === 'revoke';
      if (member.revoked) await steward(app, `leases/${fellow.lease.lease_id}/revoke`);
      else member.fellow = await enrol(app, [room_id], { id: fellow.id, join: [] });
    }
  }

  await steward(app, 'pause', { room_id, paused: false });
  const log = await (await enrol(app, [room_id])).drain();
  expect(texts(log).map((text, index) => [log.events[index].message.message_id, text])).toEqual(posted);
  expect([...statuses].sort()).toEqual([200, 201, 400, 403, 409, 503]);
  expect(actions).toEqual(new Set(Object.keys(WEIGHTS)));
});
