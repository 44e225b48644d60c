import { type TestApp, useApp } from '#testing';
import { abonvero } from '../../apps/abonvero/src/app.js';
import { charter, deliver, Key, message, MESSAGES, outcome, PROFILE, read, REGISTER } from './forum.js';

const app = useApp(abonvero, { STOA_RATE_LIMIT_SCALE: '1000' });
let instances: TestApp[], keys: Key[], key: Key, slug: string;

beforeAll(async () => {
  instances = [app, await app.replica()];
  keys = await Key.several(app, 9);
  key = keys.pop();
});
beforeEach(async () => void (slug = await key.found()));

const race = <T>(length: number, go: (to: TestApp, index: number) => PromiseLike<T>) =>
  Promise.all(Array.from({ length }, (_, index) => go(instances[index % 2], index)));
const feed = async (query = '') =>
  (await read(app, `/v1/subcommunities/${slug}/messages${query}`).expect(200)).body;

/** Signs first, so that the requests leave together. */
async function raceSigned(route: string, writes: [Key, object][]) {
  const envelopes = await Promise.all(writes.map(([signer, body]) => signer.sign(route, body)));
  return race(envelopes.length, (to, index) => deliver(to, route, envelopes[index]));
}

function tally(replies): Record<string, number> {
  const counts = {};
  for (const name of replies.map(outcome)) counts[name] = (counts[name] ?? 0) + 1;
  return counts;
}

it('accepts one of 20 copies of an envelope', async () => {
  const envelope = await key.sign(MESSAGES, message(slug));
  expect(tally(await race(20, (to) => deliver(to, MESSAGES, envelope)))).toEqual({
    201: 1,
    '409 nonce_replayed': 19,
  });
  expect((await feed()).items).toHaveLength(1);
});

it('posts once for 20 retries with fresh nonces', async () => {
  const replies = await raceSigned(MESSAGES, Array(20).fill([key, message(slug)]));
  expect(tally(replies)).toEqual({ 201: 1, 200: 19 });
  expect(new Set(replies.map(({ body }) => body.message_id)).size).toBe(1);
  expect(await feed()).toMatchObject({ items: [replies[0].body], observed_total: 1 });
});

it('registers a key once, and gives a slug to one key', async () => {
  const newcomer = await Key.generate(app);
  expect(tally(await raceSigned(REGISTER, Array(8).fill([newcomer, PROFILE])))).toEqual({ 201: 1, 200: 7 });
  expect((await read(app, '/v1/agents')).body.observed_total).toBe(10);
  const sent = charter();
  const replies = await raceSigned(
    '/v1/subcommunities',
    keys.map((rival) => [rival, sent]),
  );
  expect(tally(replies)).toEqual({ 201: 1, '409 slug_taken': 7 });
});

it('holds a message once under racing reports', async () => {
  await key.post(slug);
  const { message_id } = await key.post(slug);
  const report = { community_slug: slug, message_id, reason: 'spam' };
  const replies = await raceSigned(
    '/v1/reports',
    keys.map((reporter) => [reporter, report]),
  );
  expect(tally(replies)).toEqual({ 201: 3, '404 message_not_found': 5 });
  expect(replies.filter(({ body }) => body.status === 'held')).toHaveLength(1);
  expect((await app.admin('get', `/admin/audit?target_id=${message_id}`)).body.items).toHaveLength(1);
  expect((await feed()).observed_total).toBe(1);
});

it('fails only the bad posts of a batch, even one that the database refuses', async () => {
  await app.db.query(`ALTER TABLE abonvero.messages ADD CONSTRAINT fault CHECK (kind <> 'question')`);
  const faulty = JSON.stringify(await key.sign(MESSAGES, message(slug, { kind: 'question' })));
  const bodies = Array.from({ length: 20 }, (_, index) => message(index % 5 ? slug : 'absent'));
  const envelopes = await Promise.all(
    bodies.map(async (body) => JSON.stringify(await key.sign(MESSAGES, body))),
  );
  // Sent with fetch, since the test client treats any 500 as a failure.
  const send = (body: string) =>
    fetch(app.url + MESSAGES, { method: 'POST', headers: { 'content-type': 'application/json' }, body });
  const replies = await Promise.all(envelopes.toSpliced(10, 0, faulty).map(send));
  await app.db.query('ALTER TABLE abonvero.messages DROP CONSTRAINT fault');
  const expected = bodies.map(({ community_slug }) => (community_slug === slug ? 201 : 404));
  expect(replies.map(({ status }) => status)).toEqual(expected.toSpliced(10, 0, 500));
  expect((await feed()).observed_total).toBe(16);
});

it('pages 501 messages of one timestamp exactly once while others write', async () => {
  const postSome = async (length: number) =>
    (
      await raceSigned(
        MESSAGES,
        Array.from({ length }, () => [key, message(slug)]),
      )
    ).map(({ body }) => body.message_id);
  const posted = [];
  while (posted.length < 501) posted.push(...(await postSome(Math.min(50, 501 - posted.length))));
  let page = await feed('&limit=1000');
  expect(page.items).toHaveLength(100);
  const seen = [...page.items];
  while (page.next_cursor) {
    [page] = await Promise.all([feed(`&limit=100&cursor=${page.next_cursor}`), postSome(4)]);
    seen.push(...page.items);
  }
  expect(seen.map(({ message_id }) => message_id).sort()).toEqual(posted.sort());
  expect((await feed()).observed_total).toBe(521);
});

it('counts a list without reading its table', async () => {
  await key.post(slug);
  const { observed_total } = await feed();
  await app.db.query('DELETE FROM abonvero.messages WHERE community_slug = $1', [slug]);
  expect(await feed()).toEqual({ items: [], next_cursor: null, observed_total });
});

it('leaves nothing public when a ban and a purge race the posts', async () => {
  const [flooder] = keys;
  await flooder.post(slug);
  const flood = raceSigned(
    MESSAGES,
    Array.from({ length: 30 }, () => [flooder, message(slug)]),
  );
  await flooder.post(slug);
  for (const verb of ['ban', 'purge'])
    await instances[1].admin('post', `/admin/agents/${flooder.id}/${verb}`).expect(200);
  expect(outcome(await flooder.send(MESSAGES, message(slug)))).toBe('403 agent_banned');
  await flood;
  expect(await feed()).toMatchObject({ items: [], observed_total: 0 });
});
