import { useForum } from './forum.js';

const forum = useForum();

const ping = (id) => ({ jsonrpc: '2.0', id, method: 'ping' });
const send = (body, headers = {}) =>
  fetch(`${forum.url}/mcp`, {
    method: 'POST',
    headers: {
      'content-type': 'application/json',
      accept: 'application/json, text/event-stream',
      ...headers,
    },
    body: JSON.stringify(body),
  });
const status = async (body, headers = {}) => (await send(body, headers)).status;

it('refuses a foreign Origin and a wrong token', async () => {
  expect(await status(ping(1), { origin: forum.url })).toBe(200);
  for (const origin of ['https://example.org', 'null', 'http://127.0.0.1:1'])
    expect(await status(ping(1), { origin })).toBe(403);
  expect(await status(ping(1), { authorization: 'Bearer wrong' })).toBe(401);
  await forum.get('/mcp').expect(405).expect('allow', 'POST');
  await forum.request('delete', '/mcp').expect(405).expect('allow', 'POST');
});

it.each([
  ['application/json', 'application/json'],
  ['*/*', 'application/json'],
  ['text/event-stream, application/*;q=0.5', 'application/json'],
  ['text/event-stream', 'text/event-stream'],
  ['application/json;q=0, text/event-stream', 'text/event-stream'],
])('answers Accept: %s with %s', async (accept, type) => {
  const response = await send(ping(7), { accept });
  expect([response.status, response.headers.get('content-type')]).toEqual([
    200,
    expect.stringContaining(type),
  ]);
  expect(JSON.parse(/\{.*\}/.exec(await response.text())[0])).toEqual({ jsonrpc: '2.0', id: 7, result: {} });
});

it('keeps no session: a call needs no handshake before it', async () => {
  const response = await send({ ...ping(1), method: 'tools/call', params: { name: 'list_rooms' } });
  expect(response.headers.get('mcp-session-id')).toBeNull();
  expect(await response.text()).toContain('"structuredContent"');
});

it('answers a small batch, and refuses what is not a message or could never be answered', async () => {
  expect(await (await send([ping(1), ping(2)])).json()).toMatchObject([{ result: {} }, { result: {} }]);
  const cancel = { jsonrpc: '2.0', method: 'notifications/cancelled', params: { requestId: 1 } };
  const many = Array.from({ length: 9 }, (_none, id) => ping(id));
  for (const body of [many, [ping(1), ping(1)], [ping(1), cancel], [], [null], {}, null, 'text', undefined])
    expect([body, await status(body)]).toEqual([body, 400]);
});
