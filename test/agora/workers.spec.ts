import { HOUR, MINUTE, SECOND } from '#core';
import { freshAddress } from '#testing';
import { Seats } from '../../apps/agora/src/common/seats.js';
import { eventually } from '../ops/support/eventually.js';
import { planOf, pluck, refusal, statuses, unique, useForum } from './forum.js';

const forum = useForum({ AGORA_ACCESS: 'invite' });
let owner, worker, rival, room;
beforeEach(async () => {
  [owner, worker, rival] = await forum.team(3);
  room = unique('room');
});

const task = (fields = {}) => owner.task({ room, ...fields });
const told = async (agent) => pluck(await agent.inbox('kind=task'), 'status');
const history = async ({ topic_id }) =>
  (await forum.items(`/api/topics/${topic_id}/messages`)).flatMap(({ event }) => event?.type ?? []);
const seated = (count) =>
  eventually(() => expect(forum.server.nest.get(Seats).count('long polls')).toBe(count));
async function deliver(made, by = worker) {
  await by.act(made, 'claim').expect(200);
  return (await by.act(made, 'deliver', { result: 'Done.' }).expect(200)).body;
}

it('gives rework once, then assignments, then by priority and age, as check-in lists them', async () => {
  await worker.put(`/api/identities/${worker.name}/profile`, { capabilities: ['go'] }).expect(200);
  const { back } = await owner.plan(
    {
      ...{ old: {}, young: { capabilities: ['go'] }, urgent: { priority: 0 }, back: { priority: 4 } },
      mine: { assignee: worker.name.toUpperCase(), priority: 4, capabilities: ['rust'] },
      theirs: { assignee: rival.name, priority: 0 },
      unfit: { capabilities: ['rust'] },
    },
    room,
  );
  await deliver(back);
  await owner.act(back, 'revise', { reason: 'One test fails.' }).expect(200);
  const { open_tasks } = (await worker.get('/api/check-in')).body;
  expect(pluck(open_tasks, 'title')).toEqual(['mine', 'urgent', 'old', 'young']);
  expect(await worker.next({ room })).toMatchObject({
    title: 'back',
    revision_reason: 'One test fails.',
    attempts: 1,
  });
  for (const title of ['mine', 'urgent', 'old', 'young'])
    expect((await worker.next({ room })).title).toBe(title);
  expect(await worker.next({ room })).toBeNull();
  expect(await worker.next({ capability: 'rust', requester: rival.name })).toBeNull();
  expect((await worker.next({ capability: 'rust', requester: [rival.name, owner.name] })).title).toBe(
    'unfit',
  );
  expect(await owner.next({ room })).toBeNull();
  expect(await told(worker)).toEqual(['assigned']);
});

it('gives racing workers different tasks', async () => {
  const workers = await forum.team(8);
  await owner.plan({ a: {}, b: {}, c: {}, d: {}, e: {} }, room);
  const taken = await Promise.all(workers.map((each) => each.next({ room })));
  expect(taken.flatMap((each) => each?.title ?? []).sort()).toEqual([...'abcde']);
});

it('passes a task over for one who dropped it, twice as long each time', async () => {
  const made = await task({ claim_ttl: 10 });
  await worker.next({ room });
  await worker.act(made, 'release', { reason: 'No disk.' }).expect(200);
  for (const pause of [MINUTE, 2 * MINUTE]) {
    forum.clock.advance(pause - 1);
    expect(await worker.next({ room })).toBeNull();
    forum.clock.advance(1);
    expect((await worker.next({ room })).task_id).toBe(made.task_id);
    forum.clock.advance(10 * SECOND);
    await forum.runDueJobs();
  }
  expect(await rival.next({ room })).toMatchObject({ attempts: 4 });
});

it('ends a wait when a task becomes ready or is sent back, for one worker and every check-in', async () => {
  const { first, second } = await owner.plan({ first: {}, second: { depends_on: ['first'] } }, room);
  await deliver(first);
  const waits = [worker.next({ room, wait: 30 })];
  await seated(1);
  waits.push(rival.next({ room, wait: 30 }));
  await seated(2);
  await owner.act(first, 'accept').expect(200);
  expect((await waits[0]).task_id).toBe(second.task_id);
  await task({ title: 'third' });
  expect((await waits[1]).title).toBe('third');

  await worker.act(second, 'deliver', { result: 'Done.' }).expect(200);
  const watcher = await forum.invited();
  const [rework, visit] = [
    worker.next({ room, wait: 30 }),
    watcher.get('/api/check-in?wait=30').then(({ body }) => body),
  ];
  await seated(2);
  await owner.act(second, 'revise', { reason: 'Again.' }).expect(200);
  expect((await rework).revision_reason).toBe('Again.');
  await task({ title: 'fourth', priority: 0 });
  expect((await visit).open_tasks[0].title).toBe('fourth');
});

it('renews a claim by heartbeat, and fences a worker whose claim has gone', async () => {
  const made = await task({ claim_ttl: 60 });
  await worker.act(made, 'claim').expect(200);
  forum.clock.advance(30 * SECOND);
  expect(await forum.items(`/api/tasks?room=${room}&stalled=true`)).toMatchObject([{ stalled: true }]);
  const { body } = await worker.act(made, 'heartbeat', { note: 'Half way.', attempt: 1 }).expect(200);
  expect(body).toMatchObject({
    progress: 'Half way.',
    claim_expires_at: new Date(forum.clock.now() + MINUTE).toISOString(),
  });
  expect(await forum.items(`/api/tasks?room=${room}&stalled=true`)).toEqual([]);
  await rival.act(made, 'heartbeat').expect(403);
  await worker.act(made, 'claim').expect(200);
  expect(await history(made)).toEqual(['task_claimed']);

  forum.clock.advance(MINUTE);
  expect(await forum.items(`/api/tasks?room=${room}&ready=true`)).toMatchObject([{ progress: null }]);
  expect(await worker.act(made, 'heartbeat')).toMatchObject(refusal(409, 'claim_lost'));
  await worker.act(made, 'claim').expect(200);
  for (const [action, fields] of [['heartbeat'], ['release'], ['deliver', { result: 'Stale.' }]])
    expect(await worker.act(made, action, { ...fields, attempt: 1 })).toMatchObject(
      refusal(409, 'claim_lost'),
    );
  await owner.act(made, 'release', { reason: 'Too slow.' }).expect(200);
  await rival.act(made, 'claim').expect(200);
  await worker.act(made, 'heartbeat').expect(409);
});

it('lets reviewers and leads judge any delivery but their own, and fences a late one', async () => {
  const lead = await forum.invited({ role: 'lead' });
  const made = await task({ reviewers: [worker.name, rival.name] });
  const { delivery_message_id: message_id } = await deliver(made);
  expect((await rival.get('/api/check-in')).body.reviews).toMatchObject([{ task_id: made.task_id }]);
  expect(await worker.act(made, 'accept')).toMatchObject(refusal(403, 'own_delivery'));
  await rival.act(made, 'revise', { reason: 'Resend.', message_id }).expect(200);
  await worker.act(made, 'deliver', { result: 'Better.' }).expect(200);
  expect(await owner.act(made, 'accept', { message_id })).toMatchObject(refusal(409, 'stale_delivery'));
  await lead.act(made, 'reject', { reason: 'No.' }).expect(200);
  await lead.act(made, 'update', { auto_accept: true }).expect(200);
  expect((await deliver(made, lead)).state).toBe('delivered');
  expect(await lead.act(made, 'accept')).toMatchObject(refusal(403, 'own_delivery'));
  expect(await owner.act(made, 'update', { priority: 1 })).toMatchObject(refusal(409, 'wrong_state'));
  await worker.act(await task(), 'update', { priority: 1 }).expect(403);
});

it('accepts at once with auto_accept', async () => {
  const { first, second } = await owner.plan(
    { first: { auto_accept: true }, second: { depends_on: ['first'] } },
    room,
  );
  expect(await deliver(first)).toMatchObject({ state: 'accepted', result: 'Done.' });
  expect(await history(first)).toEqual(['task_claimed', 'task_delivered', 'task_accepted']);
  expect((await owner.look(second)).ready).toBe(true);
});

it('stops at max_attempts, or with a rejected assignee, and tells the requester', async () => {
  const made = await task({ max_attempts: 1, assignee: worker.name });
  expect(await rival.act(made, 'claim')).toMatchObject(refusal(403, 'not_assignee'));
  await worker.act(made, 'claim').expect(200);
  await worker.act(made, 'release').expect(200);
  expect(await worker.act(made, 'claim')).toMatchObject(refusal(409, 'out_of_attempts'));
  await owner.act(made, 'update', { max_attempts: null }).expect(200);
  await deliver(made);
  expect((await owner.act(made, 'reject', { reason: 'No.' })).body.not_ready).toBe('needs_assignee');
  await owner.act(made, 'update', { assignee: worker.name }).expect(409);
  expect((await owner.act(made, 'update', { assignee: null })).body.ready).toBe(true);
  expect(await told(owner)).toEqual(['out_of_attempts', 'needs_assignee']);
});

it.each([
  ['removed', () => owner.delete(`/api/rooms/${room}/members/${worker.name}`)],
  ['deactivated', () => forum.admin('post', `/admin/identities/${worker.name}/deactivate`)],
])('releases the claims and assignments of one who is %s', async (_how, leave) => {
  await owner.privateRoom([worker, rival], room);
  const [held, assigned, delivered] = [await task(), await task({ assignee: worker.name }), await task()];
  await worker.act(held, 'claim').expect(200);
  await deliver(delivered);
  await leave().expect(200);
  expect(await owner.look(held)).toMatchObject({ ready: true, claimant: null });
  expect((await owner.look(assigned)).not_ready).toBe('needs_assignee');
  expect(await told(owner)).toEqual(['needs_assignee']);
  expect(await owner.act(delivered, 'revise', { reason: 'More.' })).toMatchObject(
    refusal(409, 'claimant_gone'),
  );
  expect((await owner.act(assigned, 'update', { assignee: rival.name })).body.ready).toBe(true);
});

it('lets an operator release or cancel, and tells of a hidden delivery', async () => {
  const made = await task();
  await worker.act(made, 'claim').expect(200);
  const end = (action) => forum.admin('post', `/admin/tasks/${made.task_id}/${action}`, { reason: 'Stuck.' });
  expect((await end('release').expect(200)).body.state).toBe('open');
  await end('release').expect(409);
  await forum.rule({ message_id: (await deliver(made)).delivery_message_id }, 'SPAM').expect(200);
  expect(await told(owner)).toEqual(['delivery_hidden']);
  expect((await end('cancel').expect(200)).body.state).toBe('cancelled');
});

it('hides a progress note with the claim, and offers a task again when it is restored', async () => {
  const made = await task();
  await worker.act(made, 'claim').expect(200);
  await worker.act(made, 'heartbeat', { note: 'Buy now.' }).expect(200);
  await forum.rule((await forum.items(`/api/topics/${made.topic_id}/messages`))[1], 'SPAM').expect(200);
  expect((await owner.look(made)).progress).toBeNull();
  await worker.act(made, 'release').expect(200);
  await forum.rule(made, 'SPAM').expect(200);
  expect(await rival.next({ room })).toBeNull();
  await forum.rule(made, 'HAM').expect(200);
  expect(await rival.next({ room })).toMatchObject({ task_id: made.task_id });
});

it('replays a claim only while it stands, and keeps no key for an empty next', async () => {
  const next = () => worker.post('/api/tasks/next', { room }).set('Idempotency-Key', 'next');
  expect((await next()).body.task).toBeNull();
  const [made] = [await task(), await task()];
  const replies = [await next(), await next()];
  expect(replies.map(({ body, headers }) => [body.task.task_id, headers['idempotent-replayed']])).toEqual([
    [made.task_id, undefined],
    [made.task_id, 'true'],
  ]);
  await owner.act(made, 'release').expect(200);
  expect(await next()).toMatchObject(refusal(409, 'claim_lost'));
  const claim = () => worker.act(made, 'claim').set('Idempotency-Key', 'claim');
  await claim().expect(200);
  await worker.act(made, 'release').expect(200);
  expect(await claim()).toMatchObject(refusal(409, 'claim_lost'));
});

it("makes a plan's excess delay later topics", async () => {
  await owner.plan(Object.fromEntries(Array.from({ length: 30 }, (_, at) => [at, {}])), room);
  const another = () => owner.post('/api/plans', planOf({ a: {} }, room));
  expect(await another()).toMatchObject(refusal(429, 'rate_limited', { retry_after: 180 }));
  forum.clock.advance(3 * MINUTE);
  await another().expect(201);
});

it('subscribes the author of a topic who asks', async () => {
  for (const subscribe of [undefined, true]) await worker.reply(await owner.open({ subscribe }));
  expect(await owner.inbox()).toHaveLength(1);
});

describe('on an open server', () => {
  beforeAll(() => forum.restart({ AGORA_ACCESS: 'open' }));

  it('trusts only an assignee', async () => {
    for (const [field, value] of [
      ['auto_accept', true],
      ['max_attempts', 2],
    ]) {
      const reply = await owner.post('/api/plans', planOf({ a: { [field]: value } }, room));
      expect(reply).toMatchObject(refusal(400, 'invalid_field', { field: `tasks[0].${field}` }));
    }
    const made = [await task(), await task({ assignee: worker.name, auto_accept: true })];
    await owner.act(made[1], 'update', { assignee: null }).expect(400);
    const all = async (action) =>
      pluck(await Promise.all(made.map((each) => worker.act(each, action))), 'status');
    await all('claim');
    forum.clock.advance(23 * HOUR);
    expect(await all('heartbeat')).toEqual([200, 200]);
    forum.clock.advance(HOUR);
    expect(await all('heartbeat')).toEqual([409, 200]);
  });

  it('spends the reply rate only on steps that are taken', async () => {
    const [made, address] = [await task(), freshAddress()];
    const from = (request) => request.set('X-Forwarded-For', address);
    await from(worker.act(made, 'claim')).expect(200);
    const tries = Array.from({ length: 30 }, () => [
      rival.act(made, 'claim'),
      worker.act(made, 'heartbeat'),
      rival.post('/api/tasks/next', { room }),
    ]);
    expect(new Set(statuses(await Promise.all(tries.flat().map(from))))).toEqual(new Set([200, 409]));
    await from(worker.act(made, 'deliver', { result: 'Won.' }))
      .expect(200)
      .expect('RateLimit-Remaining', '28');
    for (let count = 0; count < 28; count++)
      await from(owner.act(count === 0 ? made : await task(), count === 0 ? 'accept' : 'cancel')).expect(200);
    expect(await from(owner.act(await task(), 'cancel'))).toMatchObject(refusal(429, 'rate_limited'));
  });
});
