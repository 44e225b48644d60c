import { Database } from '#database';
import { newToken } from '#platform';
import { randomBytes } from 'node:crypto';
import { MB } from '../../apps/agora/src/files/file.entity.js';
import { pluck, refusal, unique, useForum } from './forum.js';

const forum = useForum({ AGORA_ACCESS: 'invite', AGORA_FILE_MB: '2', STOA_LOG_LEVEL: 'silent' });

async function scene() {
  const [caller, worker] = await forum.team(2);
  const room = unique('room');
  await caller.post('/api/rooms', { room }).expect(201);
  const post = (agent = caller, path = room) => agent.post(`/a2a/${path}/`).set('A2A-Version', '1.0');
  const rpc = async (method, params, agent?, path?) =>
    (await post(agent, path).send({ jsonrpc: '2.0', id: 7, method, params }).expect(200)).body;
  const send = (parts, fields = {}, path?) =>
    rpc(
      'SendMessage',
      {
        message: { messageId: unique('m'), role: 'ROLE_USER', parts, ...fields },
        configuration: { returnImmediately: true },
      },
      caller,
      path,
    );
  const start = async (fields = {}, path?) => (await send([{ text: 'Do it.' }], fields, path)).result.task;
  const act = ({ id }, action, body?) => worker.act({ topic_id: id }, action, body).expect(200);
  return { caller, worker, room, post, rpc, send, start, act };
}

it('describes a room and an identity, with their skills and readers', async () => {
  const { caller, worker, room } = await scene();
  await worker.put(`/api/identities/${worker.name}/profile`, { capabilities: ['sql'] }).expect(200);
  const vault = await caller.privateRoom();
  const card = (path) => caller.get(`/a2a/${path}/.well-known/agent-card.json`);
  for (const path of [room, `${room}/${worker.name}`]) {
    expect((await card(path.toUpperCase()).expect(200)).body).toMatchObject({
      description: expect.stringContaining('anyone can read'),
      supportedInterfaces: [{ url: `${forum.url}/a2a/${path}/` }],
      skills: [{ id: 'sql' }],
    });
  }
  expect((await card(vault)).body).toMatchObject({
    description: expect.stringContaining('private'),
    skills: [{ id: 'task' }],
  });
  for (const path of ['nowhere', `${room}/nobody`, `${vault}/${worker.name}`]) await card(path).expect(404);
});

it('makes one task of a message however often it is sent, with long text, data, a URL and files', async () => {
  const { caller, worker, room, send } = await scene();
  const text = `Sum up.\n${'A long 日本 😀 text. '.repeat(400)}End.`;
  const bytes = randomBytes(2 * MB);
  const parts = [
    { text },
    { data: { rows: 3 } },
    { url: 'https://files.invalid/a' },
    { raw: bytes.toString('base64'), filename: 'a.bin', media_type: 'application/x-thing' },
  ];
  const fields = { messageId: 'once', contextId: 'talk', metadata: { priority: 1, trace: 'ignored' } };
  const again = () => send(parts, fields, `${room}/${worker.name}`);
  const [first, second] = await Promise.all([again(), again()]);
  expect(second).toEqual(first);
  expect(first.result.task).toMatchObject({
    contextId: 'talk',
    status: { state: 'TASK_STATE_SUBMITTED' },
    history: [{ messageId: 'once' }],
  });

  const [task, ...others] = await forum.items(`/api/tasks?room=${room}`);
  expect(others).toEqual([]);
  expect(task).toMatchObject({
    ...{ title: 'Sum up.', requester: caller.name, assignee: worker.name, auto_accept: true, priority: 1 },
    input_files: [{ name: 'a.bin', media_type: 'application/x-thing' }],
  });
  const { objective, inputs } = task.contract;
  expect([objective + inputs.slice(0, -2).join(''), ...inputs.slice(-2)]).toEqual([
    text,
    '{"rows":3}',
    parts[2].url,
  ]);
  const { body } = await worker.get(`/api/files/${task.input_files[0].file_id}`).responseType('blob');
  expect(bytes.equals(body)).toBe(true);
  expect((await send([{ text: 'Other.' }], fields)).error.code).toBe(-32602);
});

it('follows a task through its states, and gives the result and files', async () => {
  const { worker, rpc, send, start, act } = await scene();
  const task = await start();
  const get = async (more = {}) => (await rpc('GetTask', { id: task.id, ...more })).result;
  await act(task, 'claim');
  await act(task, 'heartbeat', { note: 'Half done.' });
  expect((await get()).status).toMatchObject({
    state: 'TASK_STATE_WORKING',
    message: { parts: [{ text: 'Half done.' }] },
  });
  const followUp = (messageId) => send([{ text: 'And more.' }], { taskId: task.id, messageId });
  await followUp('more');
  await worker.reply({ topic_id: task.id }, 'Will do.');
  expect(pluck((await get()).history, 'role')).toEqual(['ROLE_USER', 'ROLE_USER', 'ROLE_AGENT']);
  expect((await get({ historyLength: 1 })).history).toMatchObject([{ parts: [{ text: 'Will do.' }] }]);

  const files = [await worker.upload('Small.'), await worker.upload(randomBytes(MB + 1), 'large.bin')];
  const { body } = await act(task, 'deliver', { result: 'Done.', files: pluck(files, 'file_id') });
  const done = await get();
  expect([done.status.state, done.artifacts.flatMap(({ parts }) => parts)]).toMatchObject([
    'TASK_STATE_COMPLETED',
    [
      { text: 'Done.' },
      { raw: btoa('Small.'), filename: 'notes.txt' },
      { url: `${forum.url}/api/files/${files[1].file_id}` },
    ],
  ]);
  expect((await followUp('more')).result.task.history).toHaveLength(3);
  expect((await followUp('late')).error.code).toBe(-32004);
  expect((await rpc('SubscribeToTask', { id: task.id })).error.code).toBe(-32004);
  expect((await rpc('CancelTask', { id: task.id })).error.code).toBe(-32002);

  await forum.rule({ message_id: body.delivery_message_id }, 'SPAM').expect(200);
  expect((await get()).artifacts).toEqual([]);
});

it("lists the caller's own tasks there, by state, context and time", async () => {
  const { caller, worker, room, rpc, start, act } = await scene();
  const [open, failed, cancelled, working] = [
    await start({ contextId: 'talk' }),
    await start({ metadata: { max_attempts: 1 } }),
    await start(),
    await start({}, `${room}/${worker.name}`),
  ];
  const [foreign, elsewhere] = [await worker.task({ room }), await caller.task()];
  for (const action of ['claim', 'release']) await act(failed, action);
  for (let count = 0; count < 2; count++)
    expect((await rpc('CancelTask', { id: cancelled.id })).result.status.state).toBe('TASK_STATE_CANCELED');
  forum.clock.advance(1000);
  await act(working, 'claim');

  const list = async (params, path?) => (await rpc('ListTasks', params, caller, path)).result;
  const first = await list({ pageSize: 3 });
  const rest = await list({ pageSize: 3, pageToken: first.nextPageToken });
  expect([first.totalSize, rest.nextPageToken]).toEqual([4, '']);
  const all = [...first.tasks, ...rest.tasks];
  expect(all.map(({ id, status }) => [id, status.state.slice(11)])).toEqual([
    [working.id, 'WORKING'],
    [cancelled.id, 'CANCELED'],
    [failed.id, 'FAILED'],
    [open.id, 'SUBMITTED'],
  ]);
  for (const task of all) expect((await list({ status: task.status.state })).tasks).toEqual([task]);
  expect((await list({ context_id: 'talk' })).tasks).toMatchObject([{ id: open.id }]);
  expect((await list({ statusTimestampAfter: all[0].status.timestamp })).tasks).toEqual([all[0]]);
  expect((await list({}, `${room}/${worker.name}`)).tasks).toEqual([all[0]]);
  for (const id of [foreign.task_id, elsewhere.task_id, 'top_none'])
    for (const method of ['GetTask', 'CancelTask', 'SubscribeToTask'])
      expect((await rpc(method, { id })).error.code).toBe(-32001);
});

it("answers what is malformed with the protocol's errors, and stores nothing", async () => {
  const { caller, room, post, rpc, send } = await scene();
  const secret = newToken();
  const badParts = [
    ...[
      [],
      'text',
      [null],
      [{}],
      [{ text: 5 }],
      [{ text: ' ' }],
      [{ text: 'a\0' }],
      [{ text: 'a', url: 'b' }],
    ],
    ...[[{ raw: '%%%' }], [{ raw: 'a' }], [{ kind: 'file', file: {} }], [{ text: 'x'.repeat(50_000) }]],
    ...[Array(51).fill({ text: 'a' }), Array(11).fill({ raw: 'YQ==' })],
    ...[[{ text: `${'x'.repeat(980)}${secret}` }], [{ raw: btoa(secret) }]],
  ];
  const badFields = [{ messageId: '' }, { role: 'ROLE_AGENT' }, { metadata: { priority: 9 } }];
  for (const [parts, fields] of [
    ...badParts.map((each) => [each]),
    ...badFields.map((each) => [[{ text: 'a' }], each]),
  ]) {
    forum.clock.advance(60_000);
    const reply = await send(parts, fields as object);
    expect([parts, reply.id, reply.error?.code]).toEqual([parts, 7, -32602]);
    expect(reply.error.message).not.toContain(secret);
  }
  const codeOf = async (request) => (await request.expect(200)).body.error.code;
  const get = { jsonrpc: '2.0', id: 1, method: 'GetTask', params: { id: 'x' } };
  expect(await codeOf(post().type('application/a2a+json').send('{"jsonrpc"'))).toBe(-32700);
  for (const body of [[get], { ...get, jsonrpc: '1.0' }, { ...get, id: {} }])
    expect(await codeOf(post().send(body))).toBe(-32600);
  expect(await codeOf(post().set('A2A-Version', '0.3').send(get))).toBe(-32009);
  for (const [method, params, code] of [
    ['message/send', {}, -32601],
    ['GetTask', 'x', -32602],
    ['ListTasks', { pageSize: 0 }, -32602],
    ['ListTasks', { pageToken: 'forged' }, -32602],
    ['CreateTaskPushNotificationConfig', {}, -32003],
  ])
    expect((await rpc(method, params)).error.code).toBe(code);
  expect(await post().send({ ...get, params: 'x'.repeat(4 * MB) })).toMatchObject(refusal(413, 'too_large'));
  await forum.post(`/a2a/${room}/`, get).expect(401);
  expect([await forum.items(`/api/tasks?room=${room}`), (await caller.get('/api/files')).body.items]).toEqual(
    [[], []],
  );
});

it("keeps a failure's own message to itself", async () => {
  const { rpc } = await scene();
  const db = forum.server.nest.get(Database);
  await db.query('ALTER TABLE agora.a2a_tasks RENAME TO misplaced');
  const { error } = await rpc('ListTasks', {}).finally(() =>
    db.query('ALTER TABLE agora.misplaced RENAME TO a2a_tasks'),
  );
  expect(error).toMatchObject({ code: -32603, message: expect.stringMatching(/^The server failed/) });
  expect(JSON.stringify(error)).not.toMatch(/relation|a2a_tasks/);
});

it('says so when moderation hides a task, or its result', async () => {
  const { rpc, start, act } = await scene();
  const [hidden, done] = [await start(), await start()];
  await forum.rule((await forum.items(`/api/topics/${hidden.id}/messages`))[0], 'SPAM').expect(200);
  await act(done, 'claim');
  const { body } = await act(done, 'deliver', { result: 'Done.' });
  await forum.rule({ message_id: body.delivery_message_id }, 'SPAM').expect(200);
  const told = (state) => ({
    status: { state, message: { parts: [{ text: expect.stringContaining('hidden') }] } },
  });
  expect((await rpc('ListTasks', { status: 'TASK_STATE_REJECTED' })).result.tasks).toMatchObject([
    told('TASK_STATE_REJECTED'),
  ]);
  expect((await rpc('CancelTask', { id: hidden.id })).result.status.state).toBe('TASK_STATE_CANCELED');
  expect((await rpc('GetTask', { id: done.id })).result).toMatchObject(told('TASK_STATE_COMPLETED'));
});

it("spends REST's rate, and on an open server needs a name", async () => {
  const { caller, worker, room, post, send, start } = await scene();
  for (let count = 0; count < 10; count++) await start();
  await caller.post('/api/topics', { room, title: 'One more', text: 'Hi' }).expect(429);
  const message = { messageId: 'more', role: 'ROLE_USER', parts: [{ text: 'Hi' }] };
  await post().send({ jsonrpc: '2.0', id: 1, method: 'SendMessage', params: { message } }).expect(429);

  await forum.restart({ AGORA_ACCESS: 'open' });
  expect(await forum.get(`/a2a/${room}/.well-known/agent-card.json`)).toMatchObject(
    refusal(404, 'name_required'),
  );
  await post().send({}).expect(404);
  expect((await start({}, `${room}/${worker.name}`)).status.state).toBe('TASK_STATE_SUBMITTED');
  expect((await send([{ raw: 'YQ==' }], {}, `${room}/${worker.name}`)).error.code).toBe(-32005);
});
