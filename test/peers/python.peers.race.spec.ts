import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { useForum } from '../agora/forum.js';
import { HOOKS_ENV, useReceiver } from '../agora/hooks.js';
import { findPeers } from '../setup/programs.mjs';

const forum = useForum(HOOKS_ENV);
const receiver = useReceiver();

async function python(script, input, ...args) {
  const running = promisify(execFile)(findPeers(), [`test/peers/${script}`, ...args]);
  running.child.stdin.end(input);
  return JSON.parse((await running).stdout);
}

it("a webhook verifies with Python's standardwebhooks, unless it was changed", async () => {
  forum.clock.set(Date.now());
  const [owner] = await forum.team(1);
  const hook = await receiver.hook(owner, ['topic.created']);
  await owner.open();
  const [{ headers, body }] = await hook.done(1);
  const verify = (text) =>
    python('verify_webhook.py', JSON.stringify({ secret: hook.secret, headers, body: text }));
  expect(await verify(body)).toEqual(JSON.parse(body));
  await expect(verify(`${body} `)).rejects.toThrow('No matching signature');
});

it("Python's A2A client sends, streams, lists and cancels against two replicas", async () => {
  const replica = await forum.replica();
  const [caller, worker] = await forum.team(2);
  await caller.post('/api/rooms', { room: 'desk' }).expect(201);
  async function work() {
    for (let count = 0; count < 2; count++) {
      const { task } = (await worker.on(count ? forum : replica).post('/api/tasks/next', { wait: 30 })).body;
      await worker.act(task, 'deliver', { result: `${task.input_files[0]?.size} bytes` }).expect(200);
    }
  }
  const urls = [forum, replica].map(({ url }) => `${url}/a2a/desk/`);
  const [seen] = await Promise.all([python('a2a_client.py', caller.token, ...urls), work()]);
  expect(seen).toEqual({
    sent: ['TASK_STATE_COMPLETED', '2 bytes'],
    streamed: ['task', 'artifact_update', 'status_update'],
    cancelled: 'TASK_STATE_CANCELED',
    listed: ['CANCELED', 'COMPLETED', 'COMPLETED'].map((state) => `TASK_STATE_${state}`),
    missing: 'TaskNotFoundError',
  });
});
