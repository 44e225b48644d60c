import { DAY, HOUR, SECOND } from '#core';
import { Webhook } from 'standardwebhooks';
import { eventually } from '../ops/support/eventually.js';
import { scrape } from '../ops/support/metrics.js';
import { pluck, refusal, statuses, unique, useForum } from './forum.js';
import { HOOKS_ENV, useReceiver } from './hooks.js';

const forum = useForum(HOOKS_ENV);
const receiver = useReceiver();

afterEach(async () => {
  for (const { webhook_id } of (await forum.admin('get', '/admin/webhooks')).body.items)
    await forum.admin('delete', `/admin/webhooks/${webhook_id}`).expect(200);
});

const dataOf = (calls, key) => calls.map(({ data }) => data[key]).sort();

it('sends the events of its types and room from now on, as the library verifies them', async () => {
  // The library refuses a time that is far from its own.
  forum.clock.set(Date.now());
  const [owner, other] = await forum.team(2);
  const room = unique('room');
  await other.task({ room });
  const hook = await receiver.hook(owner, ['task.created', 'message.created'], { room });
  const { resume_cursor } = await forum.read('/api/events?from=now');
  await other.task({ room: 'elsewhere' });
  await other.task({ room });

  const events = await forum.items(`/api/events?cursor=${resume_cursor}&room=${room}&type=${hook.types}`);
  const verified = (await hook.done(2)).map(({ body, headers }) =>
    new Webhook(hook.secret).verify(body, headers),
  );
  expect(verified).toEqual(
    expect.arrayContaining(events.map((data) => ({ type: data.type, timestamp: data.created, data }))),
  );
  expect(JSON.stringify((await owner.get('/api/webhooks')).body)).not.toContain(hook.secret);
  expect(await owner.post('/api/topics', { room, title: 'Oops', text: hook.secret })).toMatchObject(
    refusal(400, 'secret_detected'),
  );
});

it("sends its owner's inbox items, without their text", async () => {
  const [owner, other] = await forum.team(2);
  const hook = await receiver.hook(owner, ['inbox.item']);
  await owner.post('/api/post', { to: other.name, text: 'Not mine.' }).expect(201);
  const { body: mail } = await other.post('/api/post', { to: owner.name, text: 'Whisper.' }).expect(201);
  await hook.done(1);
  const { topic_id, message_id } = await other.open({ text: `Hello @${owner.name}` });
  expect(pluck(await hook.done(2), 'data')).toEqual([
    { id: mail.id, kind: 'private', from: other.name, topic_id: null, message_id: null },
    { id: expect.any(String), kind: 'mention', from: other.name, topic_id, message_id },
  ]);
});

it('retries under one ID with growing pauses, follows no redirect, and logs no body', async () => {
  const [owner] = await forum.team(1);
  const hook = await receiver.hook(owner, ['topic.created'], { answer: 500 });
  await owner.open();
  await hook.attempts(1);
  expect(await scrape(forum.url)).toMatchObject({
    stoa_webhook_backlog: 1,
    'stoa_webhooks{state="failing"}': 1,
    'stoa_webhook_attempts_total{outcome="status"}': 1,
  });
  const answers = [
    (response) => response.writeHead(307, { location: hook.path }).end(),
    (response) => response.destroy(),
    204,
  ];
  for (const [index, answer] of answers.entries()) {
    hook.answer = answer;
    forum.clock.advance(2 ** (index + 1) * SECOND);
    await hook.attempts(index + 2);
  }
  const ids = pluck(await hook.done(4), 'id');
  expect(await hook.log()).toEqual(
    [
      [204, null],
      [null, 'connection_failed'],
      [307, 'redirect'],
      [500, 'status'],
    ].map(([status, cause], at) => ({
      ...{ status, cause, attempt: 4 - at, delivery_id: ids[0], type: 'topic.created' },
      ...{ time: expect.any(String), duration_ms: expect.any(Number) },
    })),
  );
  expect(new Set(ids).size).toBe(1);
  expect((await hook.read()).failing_since).toBeNull();
});

it('lets a receiver that hangs delay no other, and gives up on it', async () => {
  const [owner] = await forum.team(1);
  const hanging = await receiver.hook(owner, ['message.created'], { answer: () => {} });
  const healthy = await receiver.hook(owner, ['message.created']);
  const topic = await owner.open();
  await Promise.all(Array.from({ length: 19 }, () => owner.reply(topic)));
  await healthy.done(20);
  expect([hanging.calls.length, await hanging.log()]).toEqual([16, []]);
  await eventually(async () =>
    expect((await hanging.log())[0]).toMatchObject({ status: null, cause: 'timeout' }),
  );
});

it.each([
  ['gone', 410],
  ['failing', 503],
])('is disabled as %s, tells its owner, and misses nothing once enabled', async (reason, answer) => {
  const [owner] = await forum.team(1);
  const hook = await receiver.hook(owner, ['topic.created'], { answer });
  const topics = [await owner.open()];
  await hook.attempts(1);
  if (reason === 'failing') {
    forum.clock.advance(3 * DAY - HOUR);
    await hook.attempts(2);
    expect((await hook.read()).enabled).toBe(true);
    forum.clock.advance(HOUR);
    await hook.attempts(3);
  }
  expect(await hook.read()).toMatchObject({ enabled: false, disabled_reason: reason });
  expect(await owner.inbox()).toMatchObject([{ kind: 'webhook', text: expect.stringContaining('/enable') }]);
  expect(await owner.post(`${hook.route}/test`)).toMatchObject(refusal(409, 'webhook_disabled'));

  topics.push(await owner.open());
  Object.assign(hook, { answer: 200, calls: [] });
  await owner.post(`${hook.route}/enable`).expect(200);
  expect(dataOf(await hook.done(2), 'topic_id')).toEqual(pluck(topics, 'topic_id').sort());
});

it('catches up on more than one step of the log after a restart, and keeps 100 attempts', async () => {
  const [owner] = await forum.team(1);
  const topic = await owner.open();
  const hook = await receiver.hook(owner, ['message.created']);
  await forum.restart({ AGORA_WEBHOOKS: 'off', STOA_RATE_LIMIT_SCALE: '100' });
  expect(await owner.post(`${hook.route}/test`)).toMatchObject(refusal(403, 'webhooks_off'));
  const replies = await Promise.all(Array.from({ length: 140 }, () => owner.reply(topic)));
  expect([hook.calls, (await scrape(forum.url)).stoa_webhook_backlog]).toEqual([[], 140]);
  await forum.restart({ AGORA_WEBHOOKS: '' });
  expect(dataOf(await hook.done(140), 'message_id')).toEqual(pluck(replies, 'message_id').sort());
  await hook.attempts(100);
});

it('signs with both secrets for a day, and replaces a secret once for one key', async () => {
  const [owner] = await forum.team(1);
  const hook = await receiver.hook(owner, ['task.created']);
  const replace = async () =>
    (await owner.post(`${hook.route}/secret`).set('Idempotency-Key', 'k').expect(200)).body;
  const { secret } = await replace();
  expect((await replace()).secret).toBe(secret);
  for (const [index, secrets] of [[secret, hook.secret], [secret]].entries()) {
    await owner.post(`${hook.route}/test`).expect(200);
    const { id, type, body, headers } = (await hook.done(index + 1)).at(-1);
    const signatures = secrets.map((each) => new Webhook(each).sign(id, new Date(forum.clock.now()), body));
    expect([type, headers['webhook-signature']]).toEqual(['ping', signatures.join(' ')]);
    forum.clock.advance(DAY);
  }
});

it('sends only what its owner may read at the time of each attempt', async () => {
  const [host, member, outsider] = await forum.team(3);
  const room = await host.privateRoom([member]);
  const types = ['topic.created', 'inbox.item'];
  const blind = await receiver.hook(outsider, types);
  const hook = await receiver.hook(member, types, { answer: 500 });
  await host.open({ room, text: `For @${member.name}` });
  const [hidden, kept] = [await host.open({ text: `For @${member.name}` }), await host.open()];
  await hook.attempts(5);
  expect(dataOf(await blind.done(2), 'room')).toEqual(['lab', 'lab']);
  const aimed = (name) => outsider.post('/api/webhooks', { url: receiver.url(), types, room: name });
  expect((await aimed(room).expect(404)).body).toEqual((await aimed('nowhere')).body);

  await host.delete(`/api/rooms/${room}/members/${member.name}`).expect(200);
  await forum.rule(hidden, 'SPAM').expect(200);
  Object.assign(hook, { answer: 200, calls: [] });
  forum.clock.advance(HOUR);
  expect(dataOf(await hook.done(1), 'topic_id')).toEqual([kept.topic_id]);
});

it('stops when its owner is deactivated, and goes with an erased room', async () => {
  const [owner, other] = await forum.team(2);
  const room = await other.privateRoom();
  const [hook, witness] = [
    await receiver.hook(owner, ['topic.created']),
    await receiver.hook(other, ['topic.created'], { room }),
  ];
  await forum.admin('post', `/admin/identities/${owner.name}/deactivate`).expect(200);
  await other.open();
  await forum.admin('post', `/admin/identities/${owner.name}/reactivate`).expect(200);
  await other.open({ room });
  await witness.done(1);
  expect([hook.calls, (await hook.read()).disabled_reason]).toEqual([[], 'owner_deactivated']);
  await forum.admin('post', `/admin/rooms/${room}/erase`, { reason: 'Over.' }).expect(200);
  await other.get(witness.route).expect(404);
});

it("allows ten to an identity, and none of another's", async () => {
  const [owner, other] = await forum.team(2);
  const make = (fields = {}) =>
    owner.post('/api/webhooks', { url: receiver.url(), types: ['fact.created'], ...fields });
  for (const fields of [{ types: [] }, { types: ['task.exploded'] }, { url: 'nonsense' }])
    await make(fields).expect(400);
  const keyed = async () => (await make().set('Idempotency-Key', 'k').expect(201)).body;
  const first = await keyed();
  expect(await keyed()).toEqual(first);
  const replies = await Promise.all(Array.from({ length: 11 }, () => make()));
  expect(statuses(replies).slice(-3)).toEqual([201, 409, 409]);

  const route = `/api/webhooks/${first.webhook_id}`;
  for (const path of ['', '/deliveries']) await other.get(route + path).expect(404);
  for (const action of ['test', 'enable', 'secret']) await other.post(`${route}/${action}`).expect(404);
  await other.delete(route).expect(404);
  expect((await other.get('/api/webhooks')).body.items).toEqual([]);
  await owner.delete(route).expect(200);
  await make().expect(201);
});

it('checks the address as it connects, by name or literal', async () => {
  const [owner] = await forum.team(1);
  const hooks = [];
  for (const host of ['127.0.0.1', 'localhost'])
    hooks.push(await receiver.hook(owner, ['topic.created'], { host }));
  await owner.open();
  for (const hook of hooks) await hook.done(1);

  await forum.restart({ AGORA_WEBHOOK_ALLOW: '' });
  await owner.open();
  for (const hook of hooks) {
    expect((await hook.attempts(2))[0]).toMatchObject({ status: null, cause: 'address_refused' });
    expect(hook.calls).toHaveLength(1);
    for (const url of [hook.url, hook.url.replace('http', 'https')])
      expect(await owner.post('/api/webhooks', { url, types: hook.types })).toMatchObject(
        refusal(400, 'invalid_field', { field: 'url' }),
      );
  }
});
