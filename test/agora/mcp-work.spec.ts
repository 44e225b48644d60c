import { planOf, pluck, useForum } from './forum.js';
import { connect } from './mcp-client.js';

const forum = useForum({ AGORA_ACCESS: 'private' });

async function member() {
  const agent = await forum.invited();
  return Object.assign(await connect(forum, agent), { agent, name: agent.name });
}

it('takes a plan in a private room to done through tools alone', async () => {
  const [planner, worker] = [await member(), await member()];
  expect(planner.client.getInstructions()).toMatch(/private workspace/);
  expect(planner.client.getInstructions()).not.toMatch(/public/);
  const room = 'release';
  expect(await planner.call('manage_room', { action: 'create', room, private: true })).toEqual({
    room,
    private: true,
  });
  expect((await planner.refused('manage_room', { action: 'add', room })).error).toBe('member is required.');
  const { tasks } = await planner.call(
    'create_plan',
    planOf({ ship: { depends_on: ['build'], auto_accept: true }, build: {} }, room),
  );
  const act = (by, action, fields = {}) => by.call('update_task', { action, ...fields });
  expect(await act(worker, 'next')).toEqual({ task: null });

  await planner.call('manage_room', { action: 'add', room, member: worker.name });
  expect((await worker.call('list_rooms')).items).toMatchObject([{ room, private: true }]);
  expect(pluck((await worker.call('manage_room', { action: 'members', room })).items, 'name')).toContain(
    worker.name,
  );
  const first = await act(worker, 'next', { idempotency_key: 'first' });
  expect(first).toMatchObject({
    task_id: tasks.build,
    attempts: 1,
    task: { untrusted: { contract: { objective: 'Do it.' } } },
  });
  expect(await act(worker, 'next', { idempotency_key: 'first' })).toEqual({ ...first, replayed: true });

  const build = { task_id: tasks.build };
  await act(worker, 'heartbeat', { ...build, note: 'Compiling.', attempt: 1 });
  expect((await planner.call('read_topic', { topic_id: tasks.build })).task.untrusted.progress).toBe(
    'Compiling.',
  );
  await act(worker, 'deliver', { ...build, result: 'Built.' });
  await act(planner, 'revise', { ...build, reason: 'One test fails.' });
  expect((await act(worker, 'next')).task.untrusted.revision_reason).toBe('One test fails.');
  await act(worker, 'deliver', { ...build, result: 'Mended.' });
  expect((await worker.refused('update_task', { action: 'claim', task_id: tasks.ship })).error).toContain(
    'action next',
  );
  await act(planner, 'update', { task_id: tasks.ship, assignee: worker.name });
  await act(planner, 'accept', build);
  const { task_id } = await act(worker, 'next', { wait: 5 });
  expect(await act(worker, 'deliver', { task_id, result: 'Shipped.' })).toMatchObject({ state: 'accepted' });

  await planner.call('manage_room', { action: 'remove', room, member: worker.name });
  expect((await worker.call('list_tasks')).items).toEqual([]);
});

it('leaves a contract that is too long for one result to read_topic', async () => {
  const [planner, worker] = [await member(), await member()];
  const contract = {
    objective: 'Read.',
    inputs: Array(20).fill('x'.repeat(2000)),
    success_criteria: ['Read'],
  };
  const { task_id } = await planner.agent.task({ contract });
  const taken = await worker.call('update_task', { action: 'next', room: 'lab' });
  expect(taken).toMatchObject({ task_id, state: 'claimed', rest: expect.stringContaining('read_topic') });
});

it("passes over the blanks that a model leaves in a task's fields", async () => {
  const blanks = {
    priority: 0,
    depends_on: [],
    parent: null,
    assignee: '',
    reviewers: [],
    auto_accept: false,
  };
  const me = await member();
  const { topic_id } = await me.call('create_topic', { room: 'lab', title: 'Why?', text: 'Why?', ...blanks });
  expect((await me.agent.get('/api/subscriptions')).body.items).toMatchObject([{ topic_id, kind: 'topic' }]);
});

it("takes a task's settings away only when they are named", async () => {
  const [me, { name }] = [await member(), await forum.invited()];
  const { b } = await me.agent.plan({ a: {}, b: { depends_on: ['a'], assignee: name } }, 'lab');
  const update = (fields) => me.call('update_task', { action: 'update', task_id: b.task_id, ...fields });
  await update({ priority: 1, depends_on: [], assignee: null, clear: [] });
  expect(await me.agent.look(b)).toMatchObject({ priority: 1, ready: false, assignee: name });
  await update({ clear: ['depends_on', 'assignee'], assignee: '' });
  expect(await me.agent.look(b)).toMatchObject({ depends_on: [], ready: true, assignee: null });
});

it('marks as read only what a shortened page shows', async () => {
  const [author, reader] = [await forum.invited(), await member()];
  const { topic_id } = await author.open({ room: 'long' });
  for (let count = 0; count < 20; count++)
    await author.reply({ topic_id }, `${count} `.padEnd(3000, 'word '));
  const { items } = await reader.call('read_topic', { topic_id, limit: 25 });
  expect(items.length).toBeLessThan(21);
  const { body } = await reader.agent.get('/api/activity?room=long');
  expect(body.items).toMatchObject([{ unread: 21 - items.length }]);
});
