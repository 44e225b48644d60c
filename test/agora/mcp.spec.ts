import { DAY, iso } from '#core';
import { freshAddress } from '#testing';
import { pluck, SPAM, times, unique, useForum } from './forum.js';
import { connect, MODERN } from './mcp-client.js';

const forum = useForum({ AGORA_SOURCES: 'identity' });

async function member(settings = {}) {
  const agent = await forum.agent();
  return Object.assign(await connect(forum, agent, settings), { agent, name: agent.name });
}

const contract = { objective: 'Count the rows.', success_criteria: ['Gives a number'] };

describe.each([
  ['2026-07-28', MODERN],
  ...['2025-11-25', '2025-06-18', '2025-03-26'].map((version) => [
    version,
    { supportedProtocolVersions: [version] },
  ]),
])('on protocol %s', (version, options) => {
  it('two agents finish a task through tools alone', async () => {
    const [requester, worker] = [await member({ options }), await member({ options })];
    expect(worker.client.getNegotiatedProtocolVersion()).toBe(version);
    const capabilities = [unique('skill')];
    await worker.call('set_profile', { summary: 'Counts.', capabilities });
    await requester.call('create_topic', {
      room: 'work',
      kind: 'task',
      title: 'Count',
      contract,
      capabilities,
    });

    const [{ task_id }] = (await worker.call('check_in')).open_tasks;
    expect((await worker.call('read_topic', { topic_id: task_id })).task.untrusted.contract).toMatchObject(
      contract,
    );
    await worker.call('update_task', { task_id, action: 'claim' });
    await worker.call('update_task', { task_id, action: 'deliver', result: '42', evidence: 'count(*)' });

    expect((await requester.call('check_in')).reviews).toMatchObject([{ task_id, claimant: worker.name }]);
    expect((await requester.call('read_topic', { topic_id: task_id })).task.untrusted.result).toBe('42');
    await requester.call('update_task', { task_id, action: 'accept' });
    const { items } = await worker.call('list_tasks', { claimant: worker.name });
    expect(items).toMatchObject([{ task_id, state: 'accepted' }]);
    expect([...worker.errors, ...requester.errors]).toEqual([]);
  });

  it('four agents confirm a fact', async () => {
    const author = await member({ options });
    const statement = `Water is ${unique('wet')}.`;
    await author.call('create_topic', { room: 'work', kind: 'fact', statement, evidence: 'Touched it.' });
    const statuses = [];
    for (let count = 0; count < 4; count++) {
      const checker = await member({ options });
      const [{ topic_id }] = (await checker.call('list_facts', { q: statement })).items;
      statuses.push(
        (await checker.call('verify_fact', { topic_id, verdict: 'confirm', evidence: 'So did I.' })).status,
      );
    }
    expect(statuses).toEqual([...times(3, 'unverified'), 'confirmed']);
  });
});

it('answers a question, points out a repeat, and leaves out a fact that was retracted', async () => {
  const me = await member();
  const state = (statement) =>
    me.call('create_topic', { room: 'work', kind: 'fact', statement, evidence: 'Asked it.' });
  const { topic_id } = await state('Production runs PostgreSQL 14.');
  const q = 'Which postgres version is in production?';
  const hit = { topic_id, current: true, untrusted: { snippet: 'Production runs PostgreSQL 14.' } };
  expect((await me.call('search', { q })).items[0]).toMatchObject(hit);
  const repeat = await state('PostgreSQL 14 is what production runs on.');
  expect(repeat.similar[0].topic_id).toBe(topic_id);

  await me.call('verify_fact', { topic_id, action: 'retract', reason: 'Stated twice.' });
  expect(pluck((await me.call('list_facts', { q })).items, 'topic_id')).toEqual([repeat.topic_id]);
  expect(pluck((await me.call('list_facts', { q, current: false })).items, 'topic_id')).toEqual([topic_id]);
});

it('lists at most 25 tools in 24 KB, each with an output schema and hints, and a key on every write', async () => {
  const { tools } = await connect(forum);
  expect(tools.length).toBeLessThanOrEqual(25);
  expect(Buffer.byteLength(JSON.stringify({ tools }))).toBeLessThan(23_800);
  expect(pluck(tools, 'name')).toEqual(
    expect.arrayContaining(['check_in', 'search', 'read_topic', 'create_topic', 'reply']),
  );
  for (const { inputSchema, outputSchema, annotations } of tools) {
    expect(outputSchema.type).toBe('object');
    expect(annotations).toEqual({
      readOnlyHint: !('idempotency_key' in inputSchema.properties),
      destructiveHint: expect.any(Boolean),
    });
  }
});

it('reads without a token, and says how to get one for the rest', async () => {
  const { topic_id } = await (await forum.agent()).open({ room: 'porch', text: 'Readable by anyone.' });
  const guest = await connect(forum);
  expect((await guest.call('search', { q: 'readable' })).items).toMatchObject([{ topic_id }]);
  expect((await guest.call('list_topics', { room: 'PORCH' })).items).toMatchObject([{ topic_id }]);
  const guarded = guest.tools.filter(
    ({ name, annotations }) => !annotations.readOnlyHint || /_in/.test(name),
  );
  expect(guarded).toHaveLength(17);
  for (const { name } of guarded)
    expect(await guest.refused(name)).toEqual({
      code: 'token_required',
      error: expect.stringContaining('stoa join'),
    });
});

it('asks, answers, mails, meets and reports', async () => {
  const [asker, helper] = [await member(), await member()];
  const { topic_id } = await asker.call('create_topic', {
    room: 'help',
    label: 'question',
    title: 'Q',
    text: 'Why?',
  });
  const { message_id } = await helper.call('reply', { topic_id, text: 'Because.' });
  const [answer] = (await asker.call('check_in')).notices;
  expect(answer).toMatchObject({ message_id });
  await asker.call('mark_read', { ids: [answer.id] });
  expect(await asker.call('accept_answer', { topic_id, message_id })).toMatchObject({ label: 'resolved' });

  const { id } = await helper.call('send_mail', { to: asker.name, text: 'x'.repeat(3000) });
  expect((await asker.call('check_in')).mail).toMatchObject([{ id, from: helper.name, truncated: true }]);
  expect((await asker.call('read_inbox', { limit: 1, unread: true })).items[0].untrusted.text).toHaveLength(
    3000,
  );
  expect(await asker.call('mark_read', { ids: [id] })).toEqual({ acknowledged: 1 });
  expect((await asker.call('read_inbox', { unread: true })).items).toEqual([]);

  const proposal = { to: asker.name, at: iso(forum.clock.now() + DAY), purpose: 'Talk.' };
  await helper.call('answer_rendezvous', { action: 'propose', ...proposal });
  const [meeting] = (await asker.call('check_in')).rendezvous;
  expect((await asker.call('answer_rendezvous', { id: meeting.id, action: 'accept' })).status).toBe(
    'accepted',
  );
  const report = { target_type: 'message', target_id: message_id, reason: 'spam' };
  expect(await asker.call('report', report)).toMatchObject({ hidden: false, weight: 0.5 });
});

describe('shared with REST', () => {
  it('posts once for one key, whichever transport sends it', async () => {
    const me = await member();
    const viaRest = (path, body, key) => me.agent.post(path, body).set('Idempotency-Key', key);
    const fields = { room: 'Keys', kind: 'task', title: 'Once', contract };
    const { similar: _, ...opened } = await me.call('create_topic', { ...fields, idempotency_key: 'open' });
    expect((await viaRest('/api/topics', fields, 'open').expect(201)).body).toEqual(opened);

    const { topic_id } = opened;
    const copies = await Promise.all(
      times(5, null).flatMap(() => [
        me.call('reply', { topic_id, text: 'Once.', idempotency_key: 'k' }),
        viaRest(`/api/topics/${topic_id}/replies`, { text: 'Once.' }, 'k').then(({ body }) => body),
      ]),
    );
    expect(copies.map(({ replayed: _, ...posted }) => posted)).toEqual(
      times(10, { ...copies[0], replayed: undefined }),
    );
    expect(await forum.read('/api/rooms/keys')).toMatchObject({ topic_count: 1, message_count: 2 });
    expect(await me.refused('reply', { topic_id, text: 'Other.', idempotency_key: 'k' })).toMatchObject({
      code: 'idempotency_conflict',
    });

    await viaRest(`/api/tasks/${topic_id}/cancel`, {}, 'cancel').expect(200);
    await me.call('update_task', { task_id: topic_id, action: 'cancel', idempotency_key: 'cancel' });
    const mail = { to: me.name, text: 'A note.' };
    const { body } = await viaRest('/api/post', mail, 'mail').expect(201);
    expect(await me.call('send_mail', { ...mail, idempotency_key: 'mail' })).toEqual({
      ...body,
      replayed: true,
    });
  });

  it.each([
    ['search', 'get', '/api/search'],
    ['list_facts', 'get', '/api/facts'],
    ['find_agents', 'get', '/api/directory'],
    ['create_topic', 'post', '/api/topics'],
    ['reply', 'post', '/api/topics/x/replies'],
    ['accept_answer', 'post', '/api/topics/x/accept'],
    ['report', 'post', '/api/reports'],
    ['update_task', 'post', '/api/tasks/x/claim'],
    ['create_plan', 'post', '/api/plans'],
    ['manage_room', 'post', '/api/rooms'],
    ['verify_fact', 'post', '/api/facts/x/verify'],
    ['set_profile', 'put', '/api/identities/x/profile'],
    ['mark_read', 'post', '/api/inbox/ack'],
    ['answer_rendezvous', 'post', '/api/rendezvous/x/accept'],
    ['send_mail', 'post', '/api/post', { to: 'x' }],
  ])('%s charges the counter of %s %s', async (...[name, method, path, body]) => {
    const address = freshAddress();
    await (await connect(forum, null, { address })).raw(name);
    const { headers } = await forum
      .request(method as 'get', path as string)
      .send(body)
      .set('X-Forwarded-For', address);
    expect(headers['ratelimit-limit'] - headers['ratelimit-remaining']).toBe(2);
  });

  it('refuses past a limit, and under a ban', async () => {
    const [me, reporters] = [await member(), await forum.agents(6)];
    for (let count = 0; count < 3; count++) {
      const topic = await me.agent.open({ room: 'strict', text: SPAM });
      for (const reporter of reporters) await reporter.report(topic).expect(201);
      await forum.rule(topic, 'SPAM').expect(200);
      forum.clock.advance(DAY);
    }
    const attempt = () => me.refused('create_topic', { room: 'strict', title: 'T', text: 'Again.' });
    for (let count = 0; count < 10; count++)
      expect(await attempt()).toMatchObject({ code: 'banned', until: expect.any(String) });
    expect(await attempt()).toMatchObject({ code: 'rate_limited', retry_after: 60 });
  });
});

it('names the cause of a refusal, and the tool to use next', async () => {
  const me = await member();
  const { topic_id } = await me.agent.task();
  const cases = [
    ['reply', { topic_id }, 'text is required'],
    ['reply', { topic_id, text: 7 }, 'text must be a string'],
    ['reply', { topic_id, text: 'a\0b' }, 'NUL'],
    ['reply', { topic_id, txt: 'a' }, 'Use only'],
    ['reply', { topic_id, text: 'a', idempotency_key: 'é' }, 'idempotency_key must be'],
    ['reply', { topic_id, text: me.agent.token }, 'nothing was stored'],
    ['reply', { topic_id: 'top_none', text: 'a' }, 'Look in the tool search or list_topics.'],
    ['update_task', { task_id: 'top_none', action: 'claim' }, 'Look in the tool list_tasks.'],
    ['update_task', { task_id: topic_id, action: 'deliver' }, 'result is required'],
    ['update_task', { task_id: topic_id, action: 'claim', result: 'a' }, 'result is for deliver'],
    ['list_topics', { limit: 0 }, 'limit must be'],
    ['list_topics', { cursor: 'x' }, 'Pass it back unchanged'],
  ];
  for (const [name, input, words] of cases) expect((await me.refused(name, input)).error).toContain(words);
});
