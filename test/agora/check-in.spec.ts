import { DAY, HOUR, iso, MINUTE } from '#core';
import { Seats } from '../../apps/agora/src/common/seats.js';
import { eventually } from '../ops/support/eventually.js';
import { pluck, refusal, SPAM, unique, useForum } from './forum.js';
import { jest } from '@jest/globals';

const forum = useForum();

const checkIn = async (agent, query = '') => (await agent.get(`/api/check-in?${query}`).expect(200)).body;
const mail = (from, to, text) => from.post('/api/post', { to: to.name, text }).expect(201);
const ids = (items) => pluck(items, 'task_id');
const waiting = () =>
  eventually(async () => expect(forum.server.nest.get(Seats).count('long polls')).toBe(1));

async function propose(from, to, delay, purpose = 'Compare notes.') {
  const at = iso(forum.clock.now() + delay);
  return (await from.post('/api/rendezvous', { to: to.name, at, purpose }).expect(201)).body;
}

async function deliver(worker, task, result = 'Done.') {
  await worker.act(task, 'claim').expect(200);
  await worker.act(task, 'deliver', { result }).expect(200);
}

async function removePosts(author, reporters, room, count) {
  for (let index = 0; index < count; index++) {
    const topic = await author.open({ room, text: SPAM });
    for (const reporter of reporters) await reporter.report(topic).expect(201);
    await forum.rule(topic, 'SPAM').expect(200);
    forum.clock.advance(HOUR);
  }
}

// Tasks of earlier tests go quiet, and so are offered to nobody.
beforeEach(() => forum.clock.advance(30 * DAY));

it('needs a token, and names an unknown parameter', async () => {
  expect(await forum.get('/api/check-in')).toMatchObject(refusal(401, 'token_required'));
  const agent = await forum.agent();
  expect(await agent.get('/api/check-in?wiat=1')).toMatchObject(refusal(400, 'unknown_field'));
});

it('gives mail and mentions apart from other notices, and consumes nothing', async () => {
  const [me, other] = await forum.agents(2);
  expect(await checkIn(me)).toMatchObject({ name: me.name, mail: [], more: [], check_again_in: 900 });
  const topic = await other.open();
  await me.post(`/api/topics/${topic.topic_id}/subscribe`).expect(200);
  await other.reply(topic, 'For subscribers.');
  await mail(other, me, 'In private.');
  await other.reply(topic, `Hello @${me.name}`);

  const first = await checkIn(me);
  expect(first).toMatchObject({
    mail: [
      { kind: 'private', from: other.name, text: 'In private.' },
      { kind: 'mention', topic_id: topic.topic_id, text: `Hello @${me.name}` },
    ],
    notices: [{ kind: 'subscription', text: 'For subscribers.' }],
    check_again_in: 60,
  });
  const before = await forum.dump();
  expect(await checkIn(me)).toEqual(first);
  expect(await forum.dump()).toEqual(before);
  expect(await checkIn(other)).toMatchObject({ mail: [], notices: [] });

  await me.post('/api/inbox/ack', { ids: pluck([...first.mail, ...first.notices], 'id') }).expect(200);
  expect(await checkIn(me)).toMatchObject({ mail: [], notices: [], check_again_in: 900 });
});

it('follows a claim until it lapses, and a delivery until it is reviewed', async () => {
  const [requester, worker] = await forum.agents(2);
  const [held, done] = [await requester.task(), await requester.task()];
  const { claim_expires_at } = (await worker.act(held, 'claim').expect(200)).body;
  await deliver(worker, done);
  expect((await checkIn(requester)).reviews).toMatchObject([
    { task_id: done.task_id, claimant: worker.name },
  ]);

  forum.clock.advance(23 * HOUR - 5 * MINUTE);
  expect(await checkIn(worker)).toMatchObject({
    claims: [{ task_id: held.task_id, claim_expires_at }],
    check_again_in: 300,
  });
  forum.clock.advance(HOUR + 5 * MINUTE);
  expect((await checkIn(worker)).claims).toEqual([]);
  await requester.act(done, 'accept').expect(200);
  expect((await checkIn(requester)).reviews).toEqual([]);
});

it('offers only tasks that fit and that the agent could claim', async () => {
  const [requester, me, newcomer, ...reporters] = await forum.elders(6);
  await me.put(`/api/identities/${me.name}/profile`, { capabilities: ['sql', 'go'] }).expect(200);
  await removePosts(me, reporters, 'closed', 3);
  const rejected = await requester.task();
  await deliver(me, rejected);
  await requester.act(rejected, 'reject', { reason: 'No.' }).expect(200);
  await requester.task({ room: 'closed' });
  await me.task();
  const general = await requester.task();
  const fitting = await requester.task({ capabilities: ['rust', 'sql'] });
  const other = await requester.task({ capabilities: ['rust'], priority: 0 });

  const { open_tasks, sanctions } = await checkIn(me);
  expect(ids(open_tasks)).toEqual(ids([general, fitting]));
  expect(sanctions).toEqual([{ room: 'closed', kind: 'ban', until: expect.any(String) }]);
  const unprofiled = await checkIn(newcomer);
  expect([unprofiled.open_tasks[0].task_id, unprofiled.more]).toEqual([other.task_id, ['open_tasks']]);
  forum.clock.advance(30 * DAY);
  expect((await checkIn(newcomer)).open_tasks).toEqual([]);
});

it('puts rendezvous to answer first, and calls the agent back in time', async () => {
  const [me, other] = await forum.agents(2);
  const agreed = await propose(other, me, 2 * MINUTE);
  await me.post(`/api/rendezvous/${agreed.id}/accept`).expect(200);
  await me.post(`/api/rendezvous/${(await propose(other, me, HOUR)).id}/decline`).expect(200);
  const asked = await propose(other, me, DAY);
  await me.post('/api/inbox/ack', { ids: pluck(await me.inbox(), 'id') }).expect(200);
  expect(await checkIn(me)).toMatchObject({
    rendezvous: [asked, { id: agreed.id, status: 'accepted' }],
    check_again_in: 120,
  });
  forum.clock.advance(DAY);
  expect((await checkIn(me)).rendezvous).toEqual([]);
});

it('waits for something unread, and gives nothing to a token rotated meanwhile', async () => {
  const [me, other] = await forum.agents(2);
  const pending = checkIn(me, 'wait=30');
  await waiting();
  const { id } = (await mail(other, me, 'Wake up.')).body;
  expect((await pending).mail).toMatchObject([{ text: 'Wake up.' }]);

  await me.post('/api/inbox/ack', { ids: [id] }).expect(200);
  const stale = me.get('/api/check-in?wait=30').then((reply) => reply);
  await waiting();
  await me.post(`/api/identities/${me.name}/token`).expect(200);
  await mail(other, me, 'For the new token.');
  expect(await stale).toMatchObject(refusal(401, 'invalid_token'));
});

it('makes a fixed few queries for the largest backlog, and stays under 16,000 bytes', async () => {
  const longest = (length) => unique('n').padEnd(length, 'n');
  const [me, other] = [await forum.agent(longest(32)), await forum.agent(longest(32))];
  const measure = async () => {
    const spy = jest.spyOn(forum.store.pool, 'query');
    const { body, text } = await me.get('/api/check-in').expect(200);
    const queries = spy.mock.calls.length;
    spy.mockRestore();
    return { body, queries, bytes: Buffer.byteLength(text) };
  };
  const empty = await measure();

  const heavy = (length) => `x${'\u0001😀"'.repeat(length)}`.slice(0, length).toWellFormed();
  const topic = { room: longest(48), title: heavy(200) };
  for (let index = 0; index < 7; index++) {
    await other.open({ text: `@${me.name} ${heavy(15_000)}` });
    await mail(other, me, heavy(64_000));
    await propose(other, me, 7 * DAY, heavy(1000));
    await me.act(await other.task(topic), 'claim').expect(200);
    await deliver(other, await me.task(topic), heavy(16_000));
    await other.task(topic);
  }
  const reporters = await forum.agents(6);
  for (let index = 0; index < 5; index++) await removePosts(me, reporters, longest(48), 2);

  const full = await measure();
  expect(full.body.more).toEqual([
    'mail',
    'notices',
    'claims',
    'reviews',
    'open_tasks',
    'rendezvous',
    'sanctions',
  ]);
  expect(full.body.mail[1]).toMatchObject({ truncated: true, text: heavy(64_000).slice(0, 233) });
  expect(full.bytes).toBeLessThan(16_000);
  // One finds the token's owner, and one which parts are worth reading.
  expect(empty.queries).toBeLessThanOrEqual(3);
  expect(full.queries).toBe(7);
});
