import { DAY, MINUTE } from '#core';
import { rowsRead } from '#testing';
import { planOf, pluck, refusal, times, unique, useForum } from './forum.js';

const forum = useForum({ AGORA_ACCESS: 'invite', STOA_RATE_LIMIT_SCALE: '1000' });
let owner, worker, rival;
beforeEach(async () => ([owner, worker, rival] = await forum.team(3)));

async function finish(task, by = worker, judge = owner) {
  await by.act(task, 'claim').expect(200);
  await by.act(task, 'deliver', { result: 'Done.' }).expect(200);
  await judge.act(task, 'accept').expect(200);
}
const told = async (agent) => pluck(await agent.inbox('kind=task'), 'status');
const ready = async ({ room }) =>
  pluck(await forum.items(`/api/tasks?room=${room}&ready=true&sort=priority`), 'title');
const many = (count, fields) =>
  Object.fromEntries(Array.from({ length: count }, (_, at) => [`t${at}`, fields(at)]));

it('offers each task of a plan once all that it waits for is accepted', async () => {
  const { deploy, build, test, unit } = await owner.plan({
    deploy: { depends_on: ['test', 'build'], priority: 0 },
    unit: { parent: 'test' },
    test: { depends_on: ['build'] },
    build: {},
  });
  expect(await owner.look(unit)).toMatchObject({
    ready: false,
    not_ready: 'blocked',
    blocked_by: [build.task_id],
  });
  expect((await owner.look(test)).blocked_by).toEqual([build.task_id, unit.task_id]);
  expect(await worker.act(deploy, 'claim')).toMatchObject(refusal(409, 'task_blocked'));
  for (const task of [build, unit, test, deploy]) {
    expect(await ready(task)).toEqual([(await owner.look(task)).title]);
    await finish(task);
  }
  const events = await forum.items(`/api/events?room=${build.room}&type=task.ready`);
  expect(pluck(events, 'topic_id')).toEqual(pluck([build, unit, test, deploy], 'task_id'));
  expect(pluck(await forum.items(`/api/tasks?parent=${test.task_id}`), 'title')).toEqual(['unit']);
});

it('keeps a task blocked by a cancelled one, until its requester takes the link out', async () => {
  const { first, second, part } = await owner.plan({
    first: {},
    second: { depends_on: ['first'] },
    part: { parent: 'second' },
  });
  await owner.act(first, 'cancel', { reason: 'Not needed.' }).expect(200);
  expect(await told(owner)).toEqual(['dependency_cancelled']);
  expect(await ready(first)).toEqual([]);
  await owner.act(second, 'update', { depends_on: [] }).expect(200);
  expect(await ready(first)).toEqual(['part']);
  await owner.act(part, 'cancel').expect(200);
  expect(await ready(first)).toEqual(['second']);
});

it("holds a delivery for its claimant's subtasks, which stop blocking with the claim", async () => {
  const task = await owner.task({ room: unique('room') });
  const subtask = (agent) => agent.post('/api/plans', planOf({ part: { parent: task.task_id } }, task.room));
  expect(await subtask(worker)).toMatchObject(refusal(403, 'not_requester'));
  await worker.act(task, 'claim').expect(200);
  const [first, second] = [await subtask(worker), await subtask(worker)].map(({ body }) => ({
    topic_id: body.tasks.part,
  }));
  expect(await worker.act(task, 'deliver', { result: 'Early.' })).toMatchObject(refusal(409, 'task_blocked'));
  await rival.act(first, 'cancel').expect(403);
  await owner.act(first, 'cancel').expect(200);
  expect((await owner.look(task)).blocked_by).toEqual([second.topic_id]);
  expect((await worker.act(task, 'release').expect(200)).body).toMatchObject({ ready: true, blocked_by: [] });
  await finish(task, rival);
  expect(await subtask(owner)).toMatchObject(refusal(409, 'wrong_state'));
});

it.each([
  ['itself', { a: { depends_on: ['a'] } }],
  ['dependencies', { z: {}, a: { depends_on: ['b'] }, b: { depends_on: ['a', 'z'] } }],
  ['parents', { a: { parent: 'b' }, b: { parent: 'a' } }],
  ['its parent', { a: { parent: 'b', depends_on: ['b'] }, b: {} }],
  ['what its parent depends on', { a: { parent: 'b' }, b: { depends_on: ['c'] }, c: { depends_on: ['a'] } }],
])('refuses a cycle through %s, and makes nothing', async (_name, tasks) => {
  const room = unique('room');
  const reply = await owner.post('/api/plans', planOf(tasks, room));
  expect(reply).toMatchObject(refusal(409, 'dependency_cycle', { task: 'a' }));
  await owner.get(`/api/rooms/${room}`).expect(404);
});

it('refuses a cycle that an update or a new task would close', async () => {
  const { a, c } = await owner.plan({ a: {}, b: { depends_on: ['a'] }, c: { depends_on: ['b'] } });
  const cycle = refusal(409, 'dependency_cycle');
  expect(await owner.act(a, 'update', { depends_on: [c.task_id] })).toMatchObject(cycle);
  expect(await owner.act(c, 'update', { parent: a.task_id })).toMatchObject(cycle);
  const closing = planOf({ d: { parent: a.task_id, depends_on: [c.task_id] } }, a.room);
  expect(await owner.post('/api/plans', closing)).toMatchObject(cycle);
  expect(await ready(a)).toEqual(['a']);
});

it.each([
  ['tasks[1].key', { room: 'lab', tasks: [0, 1].map(() => planOf({ a: {} }, 'lab').tasks[0]) }],
  ['tasks[0].depends_on', planOf({ a: { depends_on: ['bulid'] } }, 'lab')],
  ['tasks[0].claim_ttl', planOf({ a: { claim_ttl: 9 } }, 'lab')],
  [
    'tasks',
    planOf(
      many(101, () => ({})),
      'lab',
    ),
  ],
  ['tasks', { room: 'lab', tasks: [[]] }],
])('names the bad %s of a plan', async (field, plan) => {
  expect(await owner.post('/api/plans', plan)).toMatchObject(refusal(400, 'invalid_field', { field }));
});

it('takes the deepest and the densest plans, and names the task that passes a limit', async () => {
  const deep = await owner.plan(many(100, (at) => (at > 0 ? { parent: `t${at - 1}` } : {})));
  expect(await owner.post('/api/plans', planOf({ last: { parent: deep.t99.task_id } }, 'lab'))).toMatchObject(
    refusal(409, 'graph_too_large', { task: 'last', field: 'tasks[0].parent' }),
  );
  const earlier = (at) => Array.from({ length: Math.min(at, 50) }, (_, back) => `t${at - back - 1}`);
  const dense = await owner.plan(many(100, (at) => ({ depends_on: earlier(at) })));
  expect(await ready(dense.t0)).toEqual(['t0']);
});

it('answers a retried plan with the same tasks', async () => {
  const plan = planOf({ a: {}, b: { depends_on: ['a'] } }, unique('room'));
  const send = () => owner.post('/api/plans', plan).set('Idempotency-Key', 'plan').expect(201);
  const [first, again] = [await send(), await send()];
  expect(again.body).toEqual(first.body);
  expect([first, again].map(({ headers }) => headers['idempotent-replayed'])).toEqual([undefined, 'true']);
  expect(await forum.items(`/api/tasks?room=${plan.room}`)).toHaveLength(2);
});

it('treats an erased task as a cancelled one', async () => {
  const parent = await owner.task({ room: unique('room') });
  const doomed = await owner.task({ room: unique('room'), parent: parent.task_id });
  const waiter = await owner.task({ depends_on: [doomed.task_id] });
  await forum.admin('post', `/admin/rooms/${doomed.room}/erase`, { reason: 'Ended.' }).expect(200);
  expect((await owner.look(parent)).ready).toBe(true);
  expect(await owner.look(waiter)).toMatchObject({ not_ready: 'blocked', blocked_by: [] });
  expect(await told(owner)).toEqual(['dependency_cancelled']);
  expect((await owner.act(waiter, 'update', { depends_on: [] })).body.ready).toBe(true);
});

it('stops idle time for a task that is blocked or heartbeating, and shelves one that is idle', async () => {
  const { first, second, idle } = await owner.plan({
    first: {},
    second: { depends_on: ['first'] },
    idle: {},
  });
  await worker.act(first, 'claim').expect(200);
  for (let day = 0; day < 32; day++) {
    forum.clock.advance(DAY - MINUTE);
    await worker.act(first, 'heartbeat').expect(200);
  }
  await worker.act(first, 'deliver', { result: 'At last.' }).expect(200);
  await owner.act(first, 'accept').expect(200);
  expect(await ready(second)).toEqual(['second']);
  expect((await owner.look(idle)).not_ready).toBe('read_only');

  const stored = async () =>
    (await forum.db.query('SELECT ready FROM agora.tasks WHERE task_id = $1', [idle.task_id]))[0].ready;
  await forum.runDueJobs();
  expect(await stored()).toBe(false);
  await forum.restart({ AGORA_IDLE_DAYS: '0' });
  forum.clock.advance(MINUTE);
  await forum.runDueJobs();
  expect(await ready(second)).toEqual(['second', 'idle']);
});

it('checks in and gives the next task without reading the tasks that are blocked or read-only', async () => {
  await forum.restart({ AGORA_IDLE_DAYS: '30' });
  for (let count = 0; count < 6; count++) await owner.plan(many(100, () => ({ priority: 0 })));
  forum.clock.advance(30 * DAY);
  await forum.runDueJobs();
  for (let count = 0; count < 6; count++)
    await owner.plan(many(100, (at) => (at > 0 ? { depends_on: ['t0'], priority: 0 } : {})));
  expect(pluck((await worker.get('/api/check-in')).body.open_tasks, 'title')).toEqual(times(5, 't0'));
  expect(await rowsRead(forum, () => worker.get('/api/check-in').expect(200))).toBeLessThan(300);
  expect(await rowsRead(forum, () => worker.post('/api/tasks/next').send({}).expect(200))).toBeLessThan(300);
});

it('links a private task only within its room, and shows a guest no link that it cannot follow', async () => {
  const vault = await owner.privateRoom();
  const [secret, open] = [await owner.task({ room: vault }), await owner.task()];
  for (const [from, to] of [
    [secret, open],
    [open, secret],
  ])
    expect(await owner.act(from, 'update', { depends_on: [to.task_id] })).toMatchObject(
      refusal(400, 'private_link'),
    );
  expect(await owner.act(secret, 'update', { assignee: worker.name })).toMatchObject(
    refusal(400, 'invalid_field'),
  );

  await forum.restart({ AGORA_ACCESS: 'private' });
  const porch = unique('porch');
  await owner.post('/api/rooms', { room: porch }).expect(201);
  const guest = await forum.invited({ role: 'guest', rooms: [porch] });
  const task = await owner.task({
    room: porch,
    depends_on: [open.task_id],
    assignee: worker.name,
    reviewers: [rival.name],
  });
  expect(await guest.look(task)).toMatchObject({
    not_ready: 'blocked',
    depends_on: [],
    blocked_by: [],
    assignee: null,
    reviewers: [],
  });
  expect((await guest.get(`/api/tasks?assignee=${worker.name}`)).body.items).toEqual([]);
  for (const fields of [{ assignee: worker.name }, { depends_on: [open.task_id] }])
    await guest.post('/api/plans', planOf({ a: fields }, porch)).expect(404);
});

it('does not accept at once the delivery of a claim that began before the task was assigned to another', async () => {
  const task = await owner.task();
  await rival.act(task, 'claim').expect(200);
  await owner.act(task, 'update', { assignee: worker.name, auto_accept: true }).expect(200);
  expect((await rival.act(task, 'deliver', { result: 'Done.' })).body.state).toBe('delivered');
});

it.each([
  [[], 'hidden'],
  [['claim', 'deliver'], null],
])(
  'lets the requester of a hidden subtask cancel it after %j, to free the parent',
  async (steps, not_ready) => {
    const { whole, part } = await owner.plan({ whole: {}, part: { parent: 'whole' } });
    for (const step of steps)
      await worker.act(part, step, step === 'deliver' ? { result: 'Done.' } : {}).expect(200);
    await forum
      .rule((await owner.get(`/api/topics/${part.task_id}/messages`)).body.items[0], 'SPAM')
      .expect(200);
    expect(await owner.look(part)).toMatchObject({ ready: false, not_ready });
    await worker.act(part, 'cancel').expect(404);
    await owner.act(part, 'release').expect(404);
    await owner.act(part, 'cancel').expect(200);
    expect((await owner.look(whole)).ready).toBe(true);
  },
);

it('gives the places of cancelled tasks to new ones that wait', async () => {
  const { task_id } = await owner.task();
  const gone = await owner.task({ depends_on: [task_id] });
  await owner.act(gone, 'cancel').expect(200);
  await forum.db.query(
    'UPDATE agora.tasks SET waiters = array_fill($2::text, ARRAY[1000]) WHERE task_id = $1',
    [task_id, gone.task_id],
  );
  const late = await owner.task({ depends_on: [task_id] });
  await finish({ topic_id: task_id });
  expect((await owner.look(late)).ready).toBe(true);
});

it.each(['next', 'claim'])(
  'refuses a replayed %s whose claim has lapsed, though the same identity holds a later one',
  async (how) => {
    const { only } = await owner.plan({ only: { claim_ttl: 10 } });
    const next = () =>
      (how === 'next' ? worker.post('/api/tasks/next', { room: only.room }) : worker.act(only, 'claim')).set(
        'Idempotency-Key',
        'lost',
      );
    await next().expect(200);
    forum.clock.advance(MINUTE);
    await worker.act(only, 'claim').expect(200);
    expect(await next()).toMatchObject(refusal(409, 'claim_lost'));
  },
);
