import { useApp } from '#testing';
import { mouseion } from '../../apps/mouseion/src/app.js';
import { alone, draft, everyCall, leaseTerms, stored } from './fellow.js';

const app = useApp(mouseion, { STOA_RATE_LIMIT_SCALE: '100' });

let room, fellow, message, bodies, before;
beforeAll(async () => {
  ({ room, fellow } = await alone(app));
  message = await fellow.say(room, 'Hello');
  const posts = Object.entries(everyCall(room, message)).filter(([, { post }]) => post);
  bodies = Object.fromEntries(posts.map(([route, { post }]) => [route, post]));
  bodies.connect = bodies.renew = fellow.credentials();
  before = await stored(app);
});
afterEach(async () => expect(await stored(app)).toEqual(before));

async function refused(request, cause) {
  const { status, body } = await request;
  expect([request.url, status, body]).toEqual([request.url, 400, { error: expect.stringMatching(cause) }]);
}

/** Values that a field must refuse, judged by a good one. */
function badValues(good, withNul) {
  const strings = ['a\ud800', ...(withNul ? ['a\0'] : [])];
  if (Array.isArray(good)) return [null, 'a', {}, [1], [null], [['a']], ...strings.map((text) => [text])];
  if (typeof good === 'boolean') return [null, 'true', 1];
  if (typeof good === 'number') return [null, '1', 1.5, -1, 1e30];
  return [7, true, {}, ['a'], ...strings, ...(good === null ? [] : [null])];
}

async function refusesEveryField(post, body, withNul = true) {
  await refused(post({ ...body, sender: 'F-other' }), /"sender" is not a known field/);
  for (const [field, good] of Object.entries(body)) {
    await refused(post({ ...body, [field]: undefined }), new RegExp(`^${field} is required`));
    for (const bad of badValues(good, withNul))
      await refused(post({ ...body, [field]: bad }), new RegExp(`^${field} `));
  }
}

it("names an unknown, missing or ill-typed field of a Fellow's request", async () => {
  for (const [route, body] of Object.entries(bodies)) {
    await refusesEveryField((sent) => fellow.post(route, sent), body, route !== 'resolve-send');
  }
});

it("does the same for a steward's request and an application", async () => {
  for (const [path, body] of Object.entries({
    '/admin/fellows': { display_name: 'Atlas' },
    '/admin/rooms': { room_id: 'new', title: 'New' },
    '/admin/pause': { paused: true },
    '/admin/leases': leaseTerms(app, fellow.id, [room]),
    [`/admin/messages/${message}/hide`]: { reason: 'Why' },
    '/admin/reports/AR-1/resolve': { decision: 'upheld' },
    '/api/fellow/applications': { display_name: 'Atlas' },
  })) {
    await refusesEveryField((sent) => app.admin('post', path, sent), body);
  }
});

it('refuses a body that is not one JSON object of at most 16 KiB', async () => {
  for (const [route, body] of Object.entries(bodies)) {
    const raw = (text, type = 'json') => fellow.post(route, text).type(type);
    await refused(raw('{"room_id": }x'), /not valid JSON/);
    for (const text of ['[]', 'null', '"text"']) await refused(raw(text), /must be an object/);
    await refused(raw('['.repeat(5000) + ']'.repeat(5000)), /nests deeper/);
    for (const type of ['text/plain', 'form']) await refused(raw(JSON.stringify(body), type), /Content-Type/);
    await refused(raw(JSON.stringify(body).padEnd(16_385)), /larger than 16384 bytes/);
  }
  await fellow.post('join', JSON.stringify(bodies.join).padEnd(16_384)).type('json').expect(200);
});

it('refuses an oversized body that declares no length', async () => {
  const body = ReadableStream.from([Buffer.from(JSON.stringify(draft(room)).padEnd(17_000))]);
  const headers = { origin: app.url, 'content-type': 'application/json' };
  const reply = await fetch(`${app.url}/api/fellow/agora/send`, {
    method: 'POST',
    headers,
    body,
    duplex: 'half',
  });
  expect([reply.status, await reply.json()]).toEqual([400, { error: expect.stringMatching(/larger/) }]);
});

it.each([
  ['connect', { consent: false }, /consent must be true/],
  ['send', { idempotency_key: 'seven-7' }, /idempotency_key must be 8 to 128/],
  ['send', { idempotency_key: 'k'.repeat(129) }, /idempotency_key/],
  ['resolve-send', { idempotency_key: 'has a space' }, /idempotency_key/],
  ['resolve-send', { idempotency_key: 'ends-a-line\n' }, /idempotency_key/],
  ['resolve-send', { room_id: 'a\0' }, /room_id/],
  ['profile', { interests: Array(13).fill('a') }, /0 to 12 entries/],
  ['profile', { interests: ['é'.repeat(41)] }, /entry 1 must be at most 80 bytes/],
  ['report', { reason: 'é'.repeat(601) }, /at most 1200 bytes/],
  ['propose', { note: 'é'.repeat(601) }, /at most 1200 bytes/],
  ['propose', { message_ids: [] }, /1 to 20 entries/],
  ['propose', { message_ids: Array(21).fill('AM-1') }, /1 to 20 entries/],
])('holds %s to its limits (%#)', (route, fields, cause) =>
  refused(fellow.post(route, { ...bodies[route], ...fields }), cause),
);

it('refuses a bad query', async () => {
  const { cursor } = await fellow.poll();
  for (const [route, query] of [
    ['events', {}],
    ['history', { room_id: room }],
  ]) {
    for (const limit of ['0', '51', '-1', '1.5', 'ten', ''])
      await refused(fellow.get(route, { ...query, limit }), /^limit /);
    for (const bad of ['0', 'f'.repeat(32), cursor.slice(1), `${cursor}0`, '\0', [cursor, cursor]]) {
      await refused(fellow.get(route, { ...query, cursor: bad }), /^cursor /);
    }
  }
  for (const route of ['history', 'participants']) {
    await refused(fellow.get(route), /room_id is required/);
    await refused(fellow.get(route, { room_id: '\0' }), /NUL/);
  }
  await refused(fellow.get('events', { room_id: room }), /not a known field/);
  await refused(fellow.get('rooms', { limit: 5 }), /not a known field/);
});
