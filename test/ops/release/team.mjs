// The part of Agora's recording that a team uses: rooms, plans, files, webhooks and A2A.
import { Receiver, sender } from '#drill';
import { setTimeout as sleep } from 'node:timers/promises';

const contract = { objective: 'Ship it.', success_criteria: ['Shipped'] };

async function plan({ ada, ben, cyd }, room) {
  await ada.act('rooms', { room });
  for (const { name } of [ben, cyd]) await ada.act(`rooms/${room}/members/${name}`, undefined, 'PUT');
  await ada.act(`rooms/${room}/members/cyd`, undefined, 'DELETE');
  const tasks = [
    { key: 'build', title: 'Build', contract },
    { key: 'ship', title: 'Ship', contract, depends_on: ['build'] },
  ];
  const { build, ship } = (await ada.act('plans', { room, tasks })).tasks;
  await ada.act(`tasks/${ship}/update`, { priority: 1 });
  await ben.act('tasks/next', { room });
  await ben.act(`tasks/${build}/heartbeat`, { note: 'Compiling.' });
  await ben.act(`tasks/${build}/deliver`, { result: 'Built.' });
  await ada.act(`tasks/${build}/revise`, { reason: 'One test fails.' });
  const fact = await ada.act('topics', { room, kind: 'fact', statement: 'It builds.', evidence: 'Tried.' });
  await ada.act(`facts/${fact.topic_id}/retract`, { reason: 'It does not.' });
  return { build, ship };
}

async function keepFiles({ act }) {
  const part = 'Content-Disposition: form-data; name="file"; filename="a.txt"\r\n\r\nUploaded.';
  await act('files', `--b\r\n${part}\r\n--b--\r\n`, 'POST', {
    'content-type': 'multipart/form-data; boundary=b',
  });
  await act('files/text', { filename: 'b.txt', content: 'Kept.' });
  const { file_id } = await act('files/text', { filename: 'c.txt', content: 'Deleted.' });
  await act(`files/${file_id}`, undefined, 'DELETE');
}

/** Every hook ends disabled, so that a server which opens the recording calls nobody. */
async function retireHooks(send, { act, headers }) {
  const receiver = await Receiver.start((_request, response) => response.writeHead(410).end());
  const add = async () =>
    `webhooks/${(await act('webhooks', { url: receiver.url, types: ['fact.reinstated'] })).webhook_id}`;
  const [hook, other] = [await add(), await add()];
  for (const step of [`${hook}/test`, `${hook}/enable`, `${other}/test`]) {
    await act(step);
    while ((await send({ path: `/api/${step.replace(/\/\w+$/, '')}`, headers })).enabled) await sleep(50);
  }
  await act(`${hook}/secret`);
  await act(await add(), undefined, 'DELETE');
  receiver.close();
  return hook;
}

export async function team(origin, members, admin) {
  const { ada, ben } = members;
  const [send, room] = [sender(origin), 'release'];
  const { build, ship } = await plan(members, room);
  await keepFiles(ada);
  const hook = await retireHooks(send, ada);
  await send({ path: '/admin/invites', headers: admin, body: { rooms: [room] } });
  const message = { messageId: 'kept', role: 'ROLE_USER', parts: [{ text: 'Build it.' }] };
  const handed = {
    path: `/a2a/${room}/ben`,
    headers: { ...ada.headers, 'a2a-version': '1.0' },
    body: {
      jsonrpc: '2.0',
      id: 1,
      method: 'SendMessage',
      params: { message, configuration: { returnImmediately: true } },
    },
  };
  await send(handed);

  const under = (root, headers, paths) => paths.map((path) => ({ path: `${root}/${path}`, headers }));
  return {
    lists: [
      ...under('/api', ada.headers, [
        'events',
        `topics/${build}/similar`,
        `rooms/${room}/members`,
        'files',
        'webhooks',
        `${hook}/deliveries`,
      ]),
      ...under('/admin', admin, ['invites', 'identities', 'rooms', `rooms/${room}/members`, 'webhooks']),
    ],
    reads: [handed],
    next: [
      { path: `/api/tasks/${ship}/claim`, method: 'POST', headers: ben.headers },
      { path: `/api/tasks/${build}/deliver`, headers: ben.headers, body: { result: 'Mended.', attempt: 1 } },
      { path: `/api/tasks/${build}/accept`, method: 'POST', headers: ada.headers },
      { path: `/api/tasks/${ship}/claim`, method: 'POST', headers: ben.headers },
    ],
  };
}
