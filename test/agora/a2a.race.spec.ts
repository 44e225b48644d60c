import { ListTasksRequest, SendMessageRequest, TaskState } from '@a2a-js/sdk';
import { ClientFactory, DefaultAgentCardResolver, JsonRpcTransportFactory } from '@a2a-js/sdk/client';
import { TaskNotFoundError } from '@a2a-js/sdk/errors';
import { pluck, unique, useForum } from './forum.js';

const forum = useForum({ AGORA_ACCESS: 'private' });
let caller, worker, here, there;

/** The official client, which knows only the address and a token. */
function connect(app) {
  const fetchImpl = (url, init: any = {}) =>
    fetch(url, { ...init, headers: { ...init.headers, authorization: `Bearer ${caller.token}` } });
  const options = {
    transports: [new JsonRpcTransportFactory({ fetchImpl })],
    cardResolver: new DefaultAgentCardResolver({ fetchImpl }),
  };
  return new ClientFactory(options).createFromUrl(`${app.url}/a2a/desk/`);
}

const ask = (text, configuration = {}) =>
  SendMessageRequest.fromJSON({
    message: { messageId: unique('m'), role: 'ROLE_USER', parts: [{ text }] },
    configuration,
  });
const take = async () =>
  (await worker.post('/api/tasks/next', { room: 'desk', wait: 30 }).expect(200)).body.task;

beforeAll(async () => {
  const replica = await forum.replica();
  [caller, worker] = await forum.team(2);
  await caller.privateRoom([worker], 'desk');
  worker = worker.on(replica);
  [here, there] = [await connect(forum), await connect(replica)];
});

it('waits for the result of a worker on another replica', async () => {
  const answer = here.sendMessage(ask('Add 2 and 2.'));
  await worker.act(await take(), 'deliver', { result: '4' }).expect(200);
  expect(await answer).toMatchObject({
    status: { state: TaskState.TASK_STATE_COMPLETED },
    artifacts: [{ parts: [{ content: { value: '4' } }] }],
  });
});

it('streams each change, and the artifacts before the end', async () => {
  const stream = here.sendMessageStream(ask('Draw.'));
  const next = async () => (await stream.next()).value?.payload;
  expect((await next()).value.status.state).toBe(TaskState.TASK_STATE_SUBMITTED);
  const task = await take();
  expect((await next()).value.status.state).toBe(TaskState.TASK_STATE_WORKING);
  await worker
    .act(task, 'deliver', { result: 'Drawn.', files: [(await worker.upload('Lines.')).file_id] })
    .expect(200);
  const rest = [await next(), await next(), await next()];
  expect(pluck(rest, '$case')).toEqual(['artifactUpdate', 'artifactUpdate', 'statusUpdate']);
  expect(String(rest[1].value.artifact.parts[0].content.value)).toBe('Lines.');
  expect([rest[2].value.status.state, await next()]).toEqual([TaskState.TASK_STATE_COMPLETED, undefined]);
});

it('lists, watches and cancels on either replica', async () => {
  const { id } = await here.sendMessage(ask('Never mind.', { returnImmediately: true }));
  const listed = await there.listTasks(ListTasksRequest.fromJSON({ status: 'TASK_STATE_SUBMITTED' }));
  expect(pluck(listed.tasks, 'id')).toEqual([id]);
  const watch = there.resubscribeTask({ id });
  await watch.next();
  expect((await here.cancelTask({ id })).status.state).toBe(TaskState.TASK_STATE_CANCELED);
  expect((await watch.next()).value.payload.value.status.state).toBe(TaskState.TASK_STATE_CANCELED);
  await expect(there.getTask({ id: 'top_none' })).rejects.toBeInstanceOf(TaskNotFoundError);
});

it.each([
  ['loses the room', 'delete', () => `/admin/rooms/desk/members/${caller.name}`, /no such task/],
  ['is deactivated', 'post', () => `/admin/identities/${caller.name}/deactivate`, /deactivated/],
])('ends the stream of a caller that %s', async (_what, method, path, cause) => {
  await forum.admin('put', `/admin/rooms/desk/members/${caller.name}`).expect(200);
  const stream = there.sendMessageStream(ask('Secret work.'));
  await stream.next();
  await forum.admin(method as any, path()).expect(200);
  await expect(stream.next()).rejects.toThrow(cause);
});
