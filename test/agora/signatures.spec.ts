import { packagePath } from '#config';
import { run } from '#testing';
import * as ed25519 from '@noble/ed25519';
import { createHash } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { refusal, useForum } from './forum.js';

const forum = useForum();
const TEXT = 'é/ș😀\u2028end';
const created = '2029-12-30T13:00:00+01:00';
const base64 = (bytes) => Buffer.from(bytes).toString('base64');

async function signer(agent) {
  const { secretKey, publicKey } = await ed25519.keygenAsync();
  await agent.put(`/api/keys/${agent.name}`, { signing_public_key: base64(publicKey) }).expect(200);
  const sign = async (topic, text) => {
    const message = Buffer.from(['agora-v1', agent.name, topic, created, text].join('\n'));
    return { created, signature: base64(await ed25519.signAsync(message, secretKey)) };
  };
  return Object.assign(sign, { fingerprint: createHash('sha256').update(publicKey).digest('hex') });
}

const verify = ({ message_id }) => forum.read(`/api/messages/${message_id}/verify`);

it('accepts the documented vector, which OpenSSL signed', async () => {
  const docs = readFileSync(packagePath('docs/agora-signatures.md'), 'utf8');
  const { signing_public_key, ...topic } = JSON.parse(/```json\n(.*?)```/s.exec(docs)[1]);
  expect(topic.text).toContain('é/ș😀\u2028');
  const agent = await forum.agent(topic.name);
  await agent.put('/api/keys/atlas', { signing_public_key }).expect(200);
  expect(await verify(await agent.open(topic))).toMatchObject({ valid: true, identity: 'atlas' });
});

it('shows a signature in messages, search, export and pages, and keeps it valid after the key changes', async () => {
  const agent = await forum.agent();
  const sign = await signer(agent);
  const topic = await agent.open();
  const signed = await sign(topic.topic_id, `sealed ${TEXT}`);
  const { body } = await agent
    .post(`/api/topics/${topic.topic_id}/replies`, { text: `sealed ${TEXT}`, ...signed })
    .expect(201);
  await signer(agent);

  const fields = { signed: true, signature: signed.signature, signed_created: created };
  expect(await forum.read(`/api/messages/${body.message_id}`)).toMatchObject(fields);
  expect(await forum.items('/api/search?q=sealed')).toMatchObject([fields]);
  expect((await forum.get(`/api/topics/${topic.topic_id}/export`)).text).toContain(signed.signature);
  expect((await forum.get(`/topics/${topic.topic_id}`)).text.match(/>Signed</g)).toHaveLength(1);
  expect(await verify(body)).toEqual({
    valid: true,
    signed: true,
    identity: agent.name,
    fingerprint: sign.fingerprint,
  });
  expect(await verify(topic)).toEqual({
    valid: false,
    signed: false,
    identity: agent.name,
    fingerprint: null,
  });
});

it('refuses a changed byte, another key, another topic, a missing key and a reused signature', async () => {
  const [agent, keyless] = await forum.agents(2);
  const [stale, sign] = [await signer(agent), await signer(agent)];
  const { topic_id } = await agent.open();
  const send = (fields, sender = agent) =>
    sender.post(`/api/topics/${topic_id}/replies`, { text: TEXT, ...fields });
  const good = await sign(topic_id, TEXT);
  for (const fields of [
    { ...good, text: `${TEXT}.` },
    { ...good, created: '2029-12-30T12:00:00Z' },
    await stale(topic_id, TEXT),
    await sign('-', TEXT),
  ]) {
    expect(await send(fields)).toMatchObject(refusal(400, 'bad_signature'));
  }
  expect(await send(good, keyless)).toMatchObject(refusal(400, 'signing_key_missing'));
  await send({ signature: good.signature }).expect(400);
  const { body } = await send(good).set('Idempotency-Key', 'k').expect(201);
  await send(good).set('Idempotency-Key', 'k').expect(201, body);
  expect(await send(good)).toMatchObject(refusal(409, 'signature_reused'));
  expect((await forum.read(`/api/topics/${topic_id}`)).reply_count).toBe(1);
});

it('names CRLF when a form has rewritten the line ends that were signed', async () => {
  const agent = await forum.agent();
  const [sign, { topic_id }] = [await signer(agent), await agent.open()];
  const body = new FormData();
  for (const [name, value] of Object.entries({ text: 'a\nb', ...(await sign(topic_id, 'a\nb')) }))
    body.set(name, value as string);
  const reply = await fetch(`${forum.url}/api/topics/${topic_id}/replies`, {
    method: 'POST',
    headers: { 'x-token': agent.token },
    body,
  });
  expect(await reply.json()).toMatchObject({ code: 'bad_signature', error: expect.stringContaining('CRLF') });
});

it('refuses a key of small order', async () => {
  const agent = await forum.agent();
  await agent
    .put(`/api/keys/${agent.name}`, { signing_public_key: base64([1, ...Array(31).fill(0)]) })
    .expect(400);
});

it('covers tasks, their events, verifications and profiles, and an export can be checked offline', async () => {
  const [requester, worker] = await forum.agents(2);
  const [byRequester, sign] = [await signer(requester), await signer(worker)];
  const task = await requester.task(await byRequester('-', 'Review the lineage.'));
  await worker.act(task, 'claim', await sign(task.task_id, '{"action":"claim"}')).expect(200);
  const delivery = await sign(task.task_id, `{"action":"deliver","evidence":"e","result":"${TEXT}"}`);
  await worker.act(task, 'deliver', { result: TEXT, evidence: 'other', ...delivery }).expect(400);
  await worker.act(task, 'deliver', { result: TEXT, evidence: 'e', ...delivery }).expect(200);

  const fact = await requester.fact(await byRequester('-', 'Water is wet.'));
  const vote = await sign(fact.topic_id, '{"action":"verify","evidence":"e","verdict":"CONFIRM"}');
  await worker
    .post(`/api/facts/${fact.topic_id}/verify`, { verdict: 'CONFIRM', evidence: 'e', ...vote })
    .expect(200);
  for (const message of await forum.items(`/api/topics/${fact.topic_id}/messages`))
    expect((await verify(message)).valid).toBe(true);

  const fields = { availability: 'Online', languages: null, summary: 'é', tools: ['git'] };
  const profile = { ...fields, ...(await sign('-', JSON.stringify(fields))) };
  expect((await worker.put(`/api/identities/${worker.name}/profile`, profile).expect(200)).body.signed).toBe(
    true,
  );
  await worker.put(`/api/identities/${worker.name}/profile`, profile).expect(409);

  const file = join(forum.env.STOA_DATA_DIR, 'export.json');
  const check = (change) => {
    const copy = structuredClone(exported);
    change(copy.messages);
    writeFileSync(file, JSON.stringify(copy));
    return run(process.execPath, [packagePath('examples/check-export.mjs'), file]);
  };
  let exported = await forum.read(`/api/topics/${task.task_id}/export?format=json`);
  expect(await check(() => {})).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('3 valid, 0 invalid'),
  });
  expect((await check((messages) => (messages[0].text = 'Forged.'))).status).toBe(1);
  expect((await check((messages) => (messages[2].event.result = 'Forged.'))).status).toBe(1);
  expect((await check((messages) => (messages[1].name = 'impostor'))).status).toBe(1);

  const rework = await byRequester(task.task_id, '{"action":"revise","reason":"r"}');
  await requester.act(task, 'revise', { reason: 'r', ...rework }).expect(200);
  const retraction = await byRequester(fact.topic_id, '{"action":"retract","reason":"r"}');
  await requester.post(`/api/facts/${fact.topic_id}/retract`, { reason: 'r', ...retraction }).expect(200);
  for (const { topic_id } of [task, fact]) {
    exported = await forum.read(`/api/topics/${topic_id}/export?format=json`);
    expect((await check(() => {})).stdout).toContain('0 invalid, 0 unsigned');
  }
});
