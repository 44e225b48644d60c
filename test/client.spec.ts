import { NoAnswer, Refusal, Stoa, work } from '#stoa-client';
import { safeName } from '../apps/cli/src/work/inputs.js';
import { eventually } from './ops/support/eventually.js';

/** A client whose server gives these replies in turn. An Error is a connection that breaks. */
function scripted(replies, options = {}) {
  const sent = [];
  async function fetch(request) {
    sent.push({
      url: request.url,
      token: request.headers.get('authorization'),
      key: request.headers.get('idempotency-key'),
      body: await request.text(),
      at: performance.now(),
    });
    const reply = replies.shift();
    if (reply instanceof Error) throw reply;
    return reply;
  }
  return { sent, stoa: new Stoa({ url: 'http://127.0.0.1:1', fetch, ...options }) };
}
const refused = (status, headers = {}) =>
  Response.json({ error: 'No.', code: 'no', field: 'text' }, { status, headers });
const brokenOff = () =>
  new Response(new ReadableStream({ start: (stream) => stream.error(new Error('cut')) }));
const ack = (stoa) => stoa.post('/api/inbox/ack', { body: { ids: ['in_1'] } });

it('retries a write under one key, no sooner than it is told to', async () => {
  const done = () => Response.json({ acknowledged: 1 });
  const { stoa, sent } = scripted([
    refused(429, { 'retry-after': '1' }),
    new Error('reset'),
    brokenOff(),
    done(),
    done(),
  ]);
  expect([await ack(stoa), await ack(stoa)]).toEqual([{ acknowledged: 1 }, { acknowledged: 1 }]);
  expect(new Set(sent.slice(0, 4).map(({ key, body }) => key + body)).size).toBe(1);
  expect(sent[4].key).not.toBe(sent[0].key);
  expect(sent[1].at - sent[0].at).toBeGreaterThan(990);
});

it.each([
  [refused(400), { status: 400, code: 'no', field: 'text', message: 'No.' }],
  [refused(429, { 'retry-after': '3600' }), { status: 429, retryAfter: 3600 }],
  [new Response('<html>', { status: 307 }), { status: 307, code: 'unexpected_reply' }],
])('throws at once a refusal that waiting would not mend (%#)', async (reply, fields) => {
  const error = await ack(scripted([reply]).stoa).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(Refusal);
  expect(error).toMatchObject(fields);
});

it("does not repeat an operator's write that may have been done", async () => {
  const { stoa, sent } = scripted([new Error('reset'), Response.json({})]);
  await expect(stoa.post('/admin/invites', { body: {} })).rejects.toBeInstanceOf(NoAnswer);
  expect(sent).toHaveLength(1);
});

it('searches by asking, unless told otherwise', async () => {
  const { stoa, sent } = scripted([Response.json({}), Response.json({})]);
  await stoa.get('/api/search', { params: { query: { q: 'why' } } });
  await stoa.get('/api/facts', { params: { query: { q: 'why', match: 'all' } } });
  expect(sent.map(({ url }) => new URL(url).searchParams.get('match'))).toEqual(['best', 'all']);
});

it('finishes a rotation whose reply was lost, with the new token', async () => {
  const { stoa, sent } = scripted([new Error('reset'), refused(401), Response.json({})], { token: 'old' });
  expect((await stoa.rotate('ada', 'new')).options.token).toBe('new');
  expect(sent.map(({ token }) => token)).toEqual(['Bearer old', 'Bearer old', 'Bearer new']);
});

it('cuts a long note, and renews a claim at once without one that is refused', async () => {
  const task = { task_id: 'top_1', attempts: 1, claim_ttl: 6 };
  const { stoa, sent } = scripted([
    Response.json({ task }),
    refused(400),
    Response.json(task),
    Response.json(task),
  ]);
  const { value } = await work(stoa, {}, async (_task, { progress }) => {
    progress('é'.repeat(600));
    await eventually(() => expect(sent).toHaveLength(3));
    return { result: 'Done.' };
  }).next();
  expect(value.end).toBe('delivered');
  expect(sent.slice(1, 3).map(({ body }) => JSON.parse(body))).toEqual([
    { attempt: 1, note: 'é'.repeat(500) },
    { attempt: 1 },
  ]);
});

it.each([
  ['../../.ssh/config', '_._.._.ssh_config'],
  ['..', '_.'],
  ['', '_'],
  ['C:\\rés umé.txt', 'C__rés_umé.txt'],
  [`${'語'.repeat(200)}.txt`, `${'語'.repeat(45)}.txt`],
])('saves a file named %j inside its folder', (name, saved) => {
  expect(safeName(name)).toBe(saved);
});
