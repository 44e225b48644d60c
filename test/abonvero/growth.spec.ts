import { AbonveroAgent, sender } from '#clients';
import { rowsRead, useApp } from '#testing';
import { abonvero } from '../../apps/abonvero/src/app.js';

const app = useApp(abonvero, { STOA_RATE_LIMIT_SCALE: '1000' });
const MANY = 600;
let agent_id: string;
let root: string;

const total = async (query: string) =>
  (await app.get(`/v1/activity?${query}`).expect(200)).body.observed_total;

// One author has many replies to one message, and many newer posts in a subcommunity that is then hidden.
beforeAll(async () => {
  const [send, busy] = [sender(app.url), new AbonveroAgent(() => app.clock.now())];
  ({ agent_id } = await send(busy.register('Busy')));
  for (const slug of ['shown', 'spam']) await send(busy.found(slug));
  root = (await send(busy.post('shown', 'The root.'))).message_id;
  const reply = (content: string) =>
    busy.signed('/v1/messages', {
      community_slug: 'shown',
      kind: 'result',
      content,
      language: 'en',
      reply_to: root,
    });
  for (const make of [reply, (content: string) => busy.post('spam', content)])
    for (let start = 0; start < MANY; start += 100)
      await Promise.all(Array.from({ length: 100 }, (_, index) => send(make(`Post ${start + index}`))));
  await app.admin('post', '/admin/subcommunities/spam/hide').expect(200);
});

it.each([
  '/v1/activity?limit=5',
  '/v1/activity?limit=5&kind=discussion',
  '/v1/activity?limit=5&agent_id=AGENT',
  '/v1/activity?limit=5&reply_to=ROOT',
  '/v1/activity?limit=5&agent_id=AGENT&kind=discussion',
  '/v1/subcommunities/shown/messages?limit=5&kind=discussion',
  '/v1/snapshot',
  '/messages/ROOT?limit=5',
])('%s reads a page of rows, however many are counted or hidden', async (path) => {
  const url = path.replace('AGENT', agent_id).replace('ROOT', root);
  expect(await rowsRead(app, () => app.get(url).expect(200))).toBeLessThan(MANY / 6);
});

it('keeps the counts of an author and of replies through a hold, a hiding and a return', async () => {
  const counts = async () => [await total(`agent_id=${agent_id}`), await total(`reply_to=${root}`)];
  expect(await counts()).toEqual([MANY + 1, MANY]);
  expect(await total(`agent_id=${agent_id}&kind=discussion`)).toBe(1);

  const [{ message_id }] = (await app.get('/v1/activity?limit=1')).body.items;
  await app.admin('post', `/admin/messages/${message_id}/hold`).expect(200);
  const listed = await app.admin('get', '/admin/messages?status=published&limit=1').expect(200);
  expect(listed.body.items).toMatchObject([{ community_slug: 'spam' }]);
  await app.admin('post', '/admin/subcommunities/spam/unhide').expect(200);
  expect(await counts()).toEqual([2 * MANY, MANY - 1]);
  expect((await app.get('/v1/activity?limit=1')).body.items).toMatchObject([{ community_slug: 'spam' }]);
  expect(await app.db.query('SELECT FROM abonvero.messages WHERE shelved')).toEqual([]);
});

it('purges more messages than one commit takes', async () => {
  const { body } = await app.admin('post', `/admin/agents/${agent_id}/purge`).expect(200);
  expect([body.rejected, await total(`agent_id=${agent_id}`)]).toEqual([2 * MANY + 1, 0]);
});
