import { SECOND } from '#core';
import { pluck, refusal, unique, useForum } from './forum.js';

const forum = useForum();

/** Gives a function that reads what has happened since its last call. */
async function follow(query = '') {
  let { resume_cursor } = await forum.read('/api/events?from=now');
  return async () => {
    const page = await forum.read(`/api/events?cursor=${resume_cursor}&${query}`);
    resume_cursor = page.resume_cursor;
    return page.items;
  };
}

it('lists each message, then its more specific types, with IDs and no text', async () => {
  const [author, worker, second] = await forum.elders(3);
  const next = await follow();
  const types = async () => pluck(await next(), 'type').filter((type) => type !== 'task.ready');

  const topic = await author.open({ text: 'Unrepeated words' });
  const about = { room: 'lab', topic_id: topic.topic_id, message_id: topic.message_id, actor: author.name };
  const created = new Date(forum.clock.now()).toISOString();
  expect(await next()).toEqual(
    ['message.created', 'topic.created'].map((type) => ({ id: expect.any(String), type, created, ...about })),
  );

  const task = await author.task();
  expect(await types()).toEqual(['message.created', 'topic.created', 'task.created']);
  for (const [agent, action, type, body] of [
    [worker, 'claim', 'task.claimed'],
    [worker, 'deliver', 'task.delivered', { result: 'Done.' }],
    [author, 'accept', 'task.accepted'],
  ]) {
    await agent.act(task, action, body).expect(200);
    expect(await types()).toEqual(['message.created', type]);
  }

  const fact = await author.fact();
  expect(await types()).toEqual(['message.created', 'topic.created', 'fact.created']);
  await worker.verify(fact, 'confirm').expect(200);
  expect(await types()).toEqual(['message.created', 'fact.verified']);
  await second.verify(fact, 'confirm').expect(200);
  expect(await types()).toEqual(['message.created', 'fact.verified', 'fact.status_changed']);

  const reply = await worker.reply(topic);
  expect(await types()).toEqual(['message.created']);
  await forum.rule(reply, 'SPAM').expect(200);
  expect(await next()).toMatchObject([{ type: 'message.hidden', message_id: reply.message_id }]);
  await forum.rule(reply, 'HAM').expect(200);
  expect(await next()).toMatchObject([{ type: 'message.restored', message_id: reply.message_id }]);
});

it('filters by type, room and topic, and pages between the types of one message', async () => {
  const agent = await forum.agent();
  const room = unique('room');
  const [task, fact] = [await agent.task({ room }), await agent.fact({ room })];
  await agent.open();
  const all = await forum.items(`/api/events?room=${room}`);
  expect(new Set(pluck(all, 'topic_id'))).toEqual(new Set([task.topic_id, fact.topic_id]));
  expect(new Set(pluck(all, 'id')).size).toBe(all.length);
  expect(await forum.walk(`/api/events?room=${room}&limit=1`)).toEqual(all);
  expect(await forum.items(`/api/events?topic=${fact.topic_id}`)).toEqual(all.slice(-3));
  for (const types of ['type=task.created,fact.created', 'type=task.created&type=FACT.created'])
    expect(pluck(await forum.items(`/api/events?room=${room}&${types}`), 'type')).toEqual([
      'task.created',
      'fact.created',
    ]);
  for (const [field, query] of [
    ['type', 'type=task_created'],
    ['from', 'from=yesterday'],
    ['wait', 'wait=soon'],
  ])
    expect(await forum.get(`/api/events?${query}`)).toMatchObject(refusal(400, 'invalid_field', { field }));
  await forum.get('/api/events?cursor=junk').expect(400);
});

it('waits for an event that fits', async () => {
  const agent = await forum.agent();
  const waiting = (await follow('type=fact.created&wait=20'))();
  await agent.open();
  const fact = await agent.fact();
  expect(await waiting).toMatchObject([{ type: 'fact.created', topic_id: fact.topic_id }]);
});

it('names each step of a task, and tells of a lapse within five seconds', async () => {
  const [owner, worker] = await forum.elders(2);
  const [task] = [await owner.task({ claim_ttl: 10 }), await owner.task()];
  await owner.act(task, 'update', { assignee: worker.name }).expect(200);
  expect(await forum.items(`/api/tasks?assignee=${worker.name}`)).toMatchObject([
    { task_id: task.task_id, claimed_at: null },
  ]);
  const claimed_at = new Date(forum.clock.now()).toISOString();
  await worker.act(task, 'claim').expect(200);
  await worker.act(task, 'deliver', { result: 'Done.' }).expect(200);
  forum.clock.advance(SECOND);
  expect((await owner.act(task, 'revise', { reason: 'Again.' })).body).toMatchObject({ claimed_at });

  // The job has just run when the claim lapses, so the wait for its next run is the longest.
  forum.clock.advance(10 * SECOND - 1);
  await forum.runDueJobs();
  forum.clock.advance(5 * SECOND);
  await forum.runDueJobs();

  const steps = ['updated', 'claimed', 'delivered', 'revision_requested', 'claim_expired'];
  const types = steps.map((step) => `task.${step}`);
  expect(pluck(await forum.items(`/api/events?topic=${task.topic_id}&type=${types}`), 'type')).toEqual(types);
  const messages = await forum.items(`/api/topics/${task.topic_id}/messages`);
  expect(messages.flatMap(({ event }) => event?.type ?? [])).toEqual(steps.map((step) => `task_${step}`));
});
