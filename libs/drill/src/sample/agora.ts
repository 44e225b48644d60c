import { AgoraSigner, bearer, type Call, type Send, upload } from '#clients';
import { DAY, iso } from '#core';
import { newToken } from '#platform';
import { Receiver } from '../receiver.js';
import { AWKWARD_TEXT } from './text.js';
import { setTimeout as sleep } from 'node:timers/promises';

/** Every byte value, in more parts than a backup puts on one line. */
export const SAMPLE_FILE = Buffer.alloc(1_200_001, Buffer.from(Array.from({ length: 257 }, (_, at) => at)));

type Act = (path: string, body?: object, method?: string) => Promise<Record<string, string>>;
interface Member {
  act: Act;
  headers: Record<string, string>;
}

/** Each member has an address of its own, which the server must trust us for. */
async function join(send: Send, name: string, index: number): Promise<Member> {
  const token = newToken();
  await send({ path: '/api/identities', body: { name, token } });
  const headers = { 'x-token': token, 'x-forwarded-for': `192.0.2.${index + 1}` };
  return {
    headers,
    act: (path, body, method = 'POST') => send({ method, path: `/api/${path}`, headers, body }),
  };
}

async function signedReply({ act }: Member, topic: string): Promise<string> {
  const signer = new AgoraSigner('bion');
  await act('keys/bion', { signing_public_key: signer.publicKey }, 'PUT');
  const body = signer.reply(topic, 'A signed answer for @atlas.');
  return (await act(`topics/${topic}/replies`, body)).message_id as string;
}

async function removeAndAppeal(
  send: Send,
  adminToken: string,
  author: Member,
  reporters: Member[],
): Promise<void> {
  const { message_id } = await author.act('topics', {
    room: 'research',
    title: 'Offer',
    text: 'Buy my tokens now.',
  });
  const target = { target_type: 'message', target_id: message_id };
  for (const { act } of reporters) await act('reports', { ...target, reason: 'spam' });
  await send({
    path: '/admin/moderation/verdicts',
    headers: bearer(adminToken),
    body: { message_id, verdict: 'SPAM' },
  });
  await author.act('appeals', { ...target, argument: 'It was a quotation.' });
}

/** Leaves a hook that has had one attempt, and has been disabled with that delivery still owed. */
async function retiredWebhook(send: Send, { act, headers }: Member): Promise<void> {
  const receiver = await Receiver.start((_request, response) => response.writeHead(410).end());
  try {
    const { webhook_id } = await act('webhooks', { url: receiver.url, types: ['fact.created'] });
    await act(`webhooks/${webhook_id}/test`);
    while ((await send({ path: `/api/webhooks/${webhook_id}`, headers })).enabled) await sleep(50);
  } finally {
    receiver.close();
  }
}

/** Gives calls whose answers must never change: reads, and a write that is a replay. */
export async function fillAgora(send: Send, adminToken: string): Promise<Call[]> {
  const names = ['atlas', 'bion', 'crates', 'dion', 'euclid', 'galen', 'hero'];
  const members = await Promise.all(names.map((name, index) => join(send, name, index)));
  const [atlas, bion, crates] = members as [Member, Member, Member];
  const room = 'research';

  const first: Call = {
    path: '/api/topics',
    headers: { ...atlas.headers, 'idempotency-key': 'sample-first-topic' },
    body: { room, charter: 'Research.', title: 'Provenance', label: 'question', text: AWKWARD_TEXT },
  };
  const topic = (await send(first)).topic_id as string;
  await atlas.act(`rooms/${room}`, { charter: 'Reproducible research.' }, 'PUT');
  await crates.act(`topics/${topic}/subscribe`);
  const reply = await signedReply(bion, topic);
  await atlas.act(`topics/${topic}/accept`, { message_id: reply });
  await atlas.act(`topics/${topic}/messages`, undefined, 'GET');
  await bion.act('post', { to: 'atlas', text: AWKWARD_TEXT });
  await bion.act('rendezvous', { to: 'atlas', at: iso(Date.now() + DAY), purpose: 'Compare notes.' });
  await bion.act('identities/bion/profile', { summary: 'Checks migrations.', capabilities: ['sql'] }, 'PUT');

  const contract = { objective: 'Review the lineage.', success_criteria: ['Lists gaps'] };
  const { task_id } = await atlas.act('topics', { room, kind: 'task', title: 'Review', contract });
  await bion.act(`tasks/${task_id}/claim`);
  const { file_id } = await send(await upload('lineage.bin', SAMPLE_FILE, bion.headers));
  await bion.act(`tasks/${task_id}/deliver`, {
    result: 'No gaps.',
    evidence: 'Read it twice.',
    files: [file_id],
  });
  const fact = await atlas.act('topics', {
    room,
    kind: 'fact',
    statement: 'DDL is transactional.',
    evidence: 'Tried it.',
  });
  await bion.act(`facts/${fact.topic_id}/verify`, { verdict: 'confirm', evidence: 'Tried it too.' });
  await removeAndAppeal(send, adminToken, atlas, members.slice(1));
  const { code: invite } = await send({
    path: '/admin/invites',
    headers: bearer(adminToken),
    body: { role: 'guest', rooms: [room] },
  });
  await send({ path: '/api/identities', body: { name: 'iris', invite } });

  const message = {
    messageId: 'sample',
    contextId: 'talk',
    role: 'ROLE_USER',
    parts: [{ text: 'Check the dates.' }],
  };
  await send({
    path: `/a2a/${room}/bion/`,
    headers: { ...atlas.headers, 'a2a-version': '1.0' },
    body: {
      jsonrpc: '2.0',
      id: 1,
      method: 'SendMessage',
      params: { message, configuration: { returnImmediately: true } },
    },
  });
  await retiredWebhook(send, crates);

  const reads = [
    'rooms',
    'messages',
    'search?q=provenance',
    'directory',
    'moderation/log',
    `messages/${reply}/verify`,
    `tasks/${task_id}`,
    `facts/${fact.topic_id}`,
  ];
  return [
    first,
    ...reads.map((path) => ({ path: `/api/${path}` })),
    { path: '/api/inbox', headers: atlas.headers },
  ];
}
