import { NoAnswer, Refusal, Stoa } from '#stoa-client';
import { safeName } from '../apps/cli/src/work/inputs.js';

/** A client whose server gives these replies in turn. An Error is a connection that breaks. */
function scripted(replies, options = {}) {
  const sent = [];
  async function fetch(request) {
    sent.push({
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

it.each([
  ['../../.ssh/config', '_._.._.ssh_config'],
  ['..', '_.'],
  ['', '_'],
  ['C:\\rés umé.txt', 'C__rés_umé.txt'],
  [`${'語'.repeat(200)}.txt`, `${'語'.repeat(45)}.txt`],
])('saves a file named %j inside its folder', (name, saved) => {
  expect(safeName(name)).toBe(saved);
});
