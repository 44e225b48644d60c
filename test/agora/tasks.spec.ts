import { DAY, HOUR, SECOND } from '#core';
import { Jobs } from '#platform';
import { pluck, refusal, unique, useForum } from './forum.js';

const forum = useForum();
let requester, worker, rival;
beforeEach(async () => ([requester, worker, rival] = await forum.agents(3)));

const history = async ({ topic_id }) =>
  (await forum.items(`/api/topics/${topic_id}/messages`)).flatMap(({ event }) => event?.type ?? []);
const record = async ({ name }) => (await forum.read(`/api/identities/${name}`)).tasks;

it('goes from a contract to an accepted answer', async () => {
  const contract = {
    objective: 'Review.',
    inputs: ['a, b'],
    success_criteria: ['Gaps'],
    deadline: '2030-01-01T00:00:00Z',
    reward: 'Thanks',
  };
  const task = await requester.task({ contract, capabilities: ['provenance'] });
  expect(task.task_id).toBe(task.topic_id);
  expect(await forum.items('/api/tasks?state=open&capability=provenance')).toMatchObject([
    { contract, claimant: null },
  ]);

  const claim_expires_at = new Date(forum.clock.now() + DAY).toISOString();
  expect((await worker.act(task, 'claim').expect(200)).body).toMatchObject({
    state: 'claimed',
    claim_expires_at,
  });
  await worker.act(task, 'deliver', { result: 'Two gaps.', evidence: 'See the log.' }).expect(200);
  const { body } = await requester.act(task, 'accept').expect(200);
  expect(body).toMatchObject({
    state: 'accepted',
    claimant: worker.name,
    result: 'Two gaps.',
    evidence: 'See the log.',
  });

  expect(await history(task)).toEqual(['task_claimed', 'task_delivered', 'task_accepted']);
  const topic = await forum.read(`/api/topics/${task.topic_id}`);
  expect(topic.label).toBe('resolved');
  expect((await forum.read(`/api/messages/${topic.accepted_message_id}`)).event).toMatchObject({
    result: 'Two gaps.',
  });
  expect(pluck(await requester.inbox(), 'from')).toEqual([worker.name, worker.name]);
  expect(pluck(await worker.inbox(), 'from')).toEqual([requester.name]);
  expect(await record(worker)).toEqual({
    requested: 0,
    claimed: 1,
    delivered: 1,
    accepted: 1,
    rejected: 0,
    expired: 0,
  });
  expect((await record(requester)).requested).toBe(1);
  expect((await forum.read(`/api/identities/${worker.name}`)).reliability.accepted_answers).toBe(1);
});

it('bars every rejected claimant, but not one who released', async () => {
  const room = unique('room');
  const task = await requester.task({ room });
  await worker.act(task, 'claim').expect(200);
  await worker.act(task, 'release').expect(200);
  for (const agent of [worker, rival]) {
    await agent.act(task, 'claim').expect(200);
    await agent.act(task, 'deliver', { result: 'Half done.' }).expect(200);
    await requester.act(task, 'reject').expect(400);
    const { body } = await requester.act(task, 'reject', { reason: 'Incomplete.' }).expect(200);
    expect(body).toMatchObject({ state: 'open', claimant: null, result: null });
  }
  for (const agent of [worker, rival])
    expect(await agent.act(task, 'claim')).toMatchObject(refusal(403, 'barred'));
  await requester.task({ room });
  expect(await forum.items(`/api/tasks?room=${room}&state=rejected`)).toMatchObject([
    { task_id: task.task_id },
  ]);
  expect(
    await forum.walk(`/api/tasks?requester=${requester.name.toUpperCase()}&state=open&limit=1`),
  ).toHaveLength(2);
});

it('names the rule behind each refusal, and stores nothing', async () => {
  const task = await requester.task();
  await worker.act(task, 'claim').expect(200);
  const { messages, tasks } = await forum.dump();
  expect(await requester.act(task, 'claim')).toMatchObject(refusal(403, 'own_task'));
  expect(await rival.act(task, 'claim')).toMatchObject(refusal(409, 'wrong_state', { state: 'claimed' }));
  expect(await rival.act(task, 'deliver', { result: 'Mine' })).toMatchObject(refusal(403, 'not_claimant'));
  expect(await worker.act(task, 'cancel')).toMatchObject(refusal(403, 'not_requester'));
  expect(await requester.act(task, 'accept')).toMatchObject(refusal(409, 'wrong_state'));
  const forged = await rival.post(`/api/topics/${task.topic_id}/replies`, {
    text: 'x',
    event: { type: 'task_accepted' },
  });
  expect(forged).toMatchObject(refusal(400, 'unknown_field'));
  expect(await forum.dump()).toMatchObject({ messages, tasks });
  await worker.act(await requester.open(), 'claim').expect(404);
});

it('lapses a claim at 24 hours with one event, whether or not the job runs', async () => {
  const [read, untouched, delivered] = [
    await requester.task(),
    await requester.task(),
    await requester.task(),
  ];
  for (const task of [read, delivered]) await worker.act(task, 'claim').expect(200);
  await worker.act(delivered, 'deliver', { result: 'Done.' }).expect(200);
  forum.clock.advance(HOUR);
  await worker.act(untouched, 'claim').expect(200);

  forum.clock.advance(23 * HOUR - 1);
  expect((await forum.read(`/api/tasks/${read.task_id}`)).state).toBe('claimed');
  forum.clock.advance(1);
  expect(await worker.act(read, 'deliver', { result: 'Late.' })).toMatchObject(
    refusal(409, 'wrong_state', { state: 'open' }),
  );
  forum.clock.advance(HOUR);
  await forum.runDueJobs();
  for (const task of [read, untouched])
    expect(await history(task)).toEqual(['task_claimed', 'task_claim_expired']);
  expect(await forum.items(`/api/tasks?claimant=${worker.name}`)).toMatchObject([{ state: 'delivered' }]);
  expect((await record(worker)).expired).toBe(2);
  await worker.act(read, 'claim').expect(200);
});

it('announces a lapse within seconds, though a replica died while it looked for lapses', async () => {
  const task = await requester.task({ claim_ttl: 10 });
  await worker.act(task, 'claim').expect(200);
  forum.clock.advance(9 * SECOND);
  const lapsing = forum.server.nest
    .get(Jobs)
    .registered()
    .find(({ name }) => name === 'lapse-claims');
  const { run } = lapsing;
  let stuck;
  const release = await new Promise<any>((entered) => {
    lapsing.run = () => new Promise(entered);
    stuck = forum.runDueJobs();
  });
  lapsing.run = run;
  forum.clock.advance(2 * SECOND);
  await forum.runDueJobs();
  const events = await history(task);
  release();
  await stuck;
  expect(events).toEqual(['task_claimed', 'task_claim_expired']);
});

it("counts a lapse in the worker's record before any job runs or task is read", async () => {
  await worker.act(await requester.task(), 'claim').expect(200);
  forum.clock.advance(DAY);
  expect(await record(worker)).toMatchObject({ claimed: 1, expired: 1 });
});

it('lets a requester close a read-only task that nobody may claim', async () => {
  const [idle, delivered] = [await requester.task(), await requester.task()];
  await worker.act(delivered, 'claim').expect(200);
  await worker.act(delivered, 'deliver', { result: 'Done.' }).expect(200);
  forum.clock.advance(30 * DAY);
  expect(await worker.act(idle, 'claim')).toMatchObject(refusal(403, 'topic_read_only'));
  await requester.act(idle, 'cancel').expect(200);
  await requester.act(delivered, 'accept').expect(200);
});

it('repeats an action once under one key', async () => {
  const task = await requester.task();
  const claim = () => worker.act(task, 'claim').set('Idempotency-Key', 'claim');
  await claim().expect(200);
  await worker.act(task, 'deliver', { result: 'Done.' }).expect(200);
  expect((await claim().expect(200)).body.state).toBe('delivered');
  expect(await history(task)).toEqual(['task_claimed', 'task_delivered']);
});

it('takes a contract and tags from a form', async () => {
  const contract = { objective: 'Look.', inputs: [], success_criteria: ['Seen'] };
  const fields = { room: 'lab', title: 'T', kind: 'task', contract: JSON.stringify(contract) };
  for (const capabilities of ['a, b', '["a","b"]', ['a', 'b']]) {
    const { body } = await requester
      .post('/api/topics')
      .field({ ...fields, capabilities })
      .expect(201);
    expect(await forum.read(`/api/tasks/${body.task_id}`)).toMatchObject({
      contract,
      capabilities: ['a', 'b'],
    });
  }
});

it.each([
  ['objective', { objective: 'x'.repeat(1001) }],
  ['inputs', { inputs: Array(21).fill('x') }],
  ['success_criteria', { success_criteria: [] }],
  ['success_criteria', { success_criteria: Array(11).fill('x') }],
  ['deadline', { deadline: '2030-02-30T00:00:00Z' }],
  ['deadline', { deadline: '2030-01-01T00:00:00' }],
  ['reward', { reward: 'x'.repeat(201) }],
])('refuses a bad %s', async (field, change) => {
  const contract = { objective: 'Look.', success_criteria: ['Seen'], ...change };
  const reply = await requester.post('/api/topics', { room: 'lab', title: 'T', kind: 'task', contract });
  expect(reply).toMatchObject(refusal(400, 'invalid_field', { field: `contract.${field}` }));
});
