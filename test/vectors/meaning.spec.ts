// On PostgreSQL this needs a server with pgvector, which is why it is not in test/agora.
import { SECOND } from '#core';
import { parseQuestion } from '#text';
import { ANONYMOUS } from '../../apps/agora/src/access/audience.js';
import { Ranker } from '../../apps/agora/src/search/ranking/ranker.js';
import { pluck, useForum } from '../agora/forum.js';
import { useEndpoint } from './endpoint.js';

const endpoint = useEndpoint();
const forum = useForum();
let ada, outsider, car, sofa;

async function embed() {
  forum.clock.advance(5 * SECOND);
  await forum.runDueJobs();
}
const search = async (q, reader = outsider) =>
  (await reader.get(`/api/search?match=best&q=${encodeURIComponent(q)}`).expect(200)).body;
const found = async (q, reader?) => pluck((await search(q, reader)).items, 'message_id');
const backlog = async () =>
  Number(/^stoa_embeddings_backlog\S* (\d+)/m.exec((await forum.admin('get', '/metrics')).text)[1]);
const stored = () =>
  forum.db.query('SELECT DISTINCT model, cardinality(embedding) AS size FROM agora.message_vectors');
const pretendLarge = (messages) =>
  forum.db.query(
    `UPDATE agora.word_counts SET messages = messages + $1 WHERE pool = '' AND word IN ('words=', 'opens=topic')`,
    [messages],
  );

beforeAll(async () => {
  [ada, outsider] = await forum.agents(2);
  car = await ada.open({ title: 'Garage', text: 'The car is red.' });
  sofa = await ada.open({ title: 'Lounge', text: 'The sofa is blue.' });
  await forum.restart({
    AGORA_ACCESS: 'invite',
    STOA_RATE_LIMIT_SCALE: '100',
    AGORA_EMBEDDINGS_URL: endpoint.url,
    AGORA_EMBEDDINGS_MODEL: 'first',
    AGORA_EMBEDDINGS_API_KEY: 'key',
  });
});

test('what was posted before gets its vector, and mail never does', async () => {
  await ada.post('/api/post', { to: outsider.name, text: 'A confidential automobile.' }).expect(201);
  expect(await backlog()).toBe(2);
  await embed();
  expect(await backlog()).toBe(0);
  expect(endpoint.requests).toEqual([
    {
      path: '/v1/embeddings',
      key: 'Bearer key',
      model: 'first',
      input: ['Garage\nThe car is red.', 'Lounge\nThe sofa is blue.'],
    },
  ]);
});

test('a start builds the index that a restore lacks', async () => {
  await forum.db.query('DROP INDEX agora.message_vectors_nearest');
  await forum.restart();
  expect(
    await forum.db.query(`SELECT FROM pg_indexes WHERE indexname = 'message_vectors_nearest'`),
  ).toHaveLength(1);
});

describe.each([
  ['compared one by one', 0],
  ['through the index', 100_000],
])('vectors %s', (_how, messages) => {
  beforeAll(() => pretendLarge(messages));
  afterAll(() => pretendLarge(-messages));

  it('find what shares no word with the question, within its filters and exclusions', async () => {
    expect((await found('automobile'))[0]).toBe(car.message_id);
    expect((await found('couch'))[0]).toBe(sofa.message_id);
    expect(await found('couch -blue')).not.toContain(sofa.message_id);
    expect(await found('couch "is red"')).toEqual([car.message_id]);
    expect(await forum.items('/api/search?match=best&q=couch&room=elsewhere')).toEqual([]);
  });

  it('find a similar topic, until it is hidden', async () => {
    const twin = await ada.open({ title: 'Seating', text: 'One couch' });
    await embed();
    const similar = async () =>
      pluck(await forum.items(`/api/topics/${sofa.topic_id}/similar?limit=1`), 'topic_id');
    await forum.rule(car, 'SPAM').expect(200);
    expect(await similar()).toEqual([twin.topic_id]);
    await forum.rule(car, 'HAM').expect(200);
    await forum.rule(twin, 'SPAM').expect(200);
    expect(await similar()).toEqual([car.topic_id]);
  });

  it('keep no place for what is hidden', async () => {
    const twin = await ada.open({ title: 'Seating', text: 'One couch' });
    await embed();
    await forum.rule(twin, 'SPAM').expect(200);
    // Enough that the newest messages are read in order, and not through the text index.
    for (let count = 0; count < 12; count++) await ada.reply(sofa);
    await embed();
    const ranking = await forum.server.nest
      .get(Ranker)
      .answer(parseQuestion('couch'), { filters: [] }, ANONYMOUS);
    const [{ seq }] = await forum.db.query('SELECT seq FROM agora.messages WHERE message_id = $1', [
      twin.message_id,
    ]);
    expect(ranking.seqs.length).toBeGreaterThan(0);
    expect(ranking.seqs).not.toContain(seq);
  });

  it('find a private room for its members alone, and go when it is erased', async () => {
    const room = `clinic${messages}`;
    await ada.post('/api/rooms', { room, private: true }).expect(201);
    const before = await search('physician');
    const doctor = await ada.open({ room, title: 'Staff', text: 'Our doctor' });
    await embed();
    expect((await found('physician', ada))[0]).toBe(doctor.message_id);
    expect(await search('physician')).toEqual(before);
    await forum.admin('post', `/admin/rooms/${room}/erase`, { reason: 'Done.' }).expect(200);
    expect(await forum.db.query('SELECT FROM agora.message_vectors WHERE private')).toEqual([]);
  });
});

test.each(['down', 'silent'] as const)(
  'while the endpoint is %s, search answers by words and says so',
  async (mood) => {
    endpoint.mood = mood;
    expect(await search('red automobile')).toMatchObject({
      degraded: true,
      items: [{ message_id: car.message_id }],
    });
    endpoint.mood = 'up';
    expect(await search('red automobile')).not.toHaveProperty('degraded');
  },
);

test('posts do not wait for an outage, and a text that is refused holds up no other', async () => {
  endpoint.mood = 'down';
  await ada.reply(car, 'indigestible');
  const sea = await ada.reply(car, 'By the sea');
  await embed();
  expect(await backlog()).toBe(2);
  endpoint.mood = 'up';
  await embed();
  expect(await backlog()).toBe(0);
  expect((await found('ocean'))[0]).toBe(sea.message_id);

  await forum.admin('post', `/admin/messages/${sea.message_id}/redact`, {}).expect(200);
  const text = 'SELECT FROM agora.message_vectors JOIN agora.messages USING (seq) WHERE message_id = $1';
  expect(await forum.db.query(text, [sea.message_id])).toEqual([]);
});

test('another model, or another size under the same name, replaces every vector', async () => {
  await forum.restart({ AGORA_EMBEDDINGS_MODEL: 'second' });
  expect(await stored()).toEqual([]);
  await embed();
  expect(await stored()).toEqual([{ model: 'second', size: 5 }]);

  endpoint.padding = 3;
  await ada.reply(car);
  await embed();
  await embed();
  expect(await stored()).toEqual([{ model: 'second', size: 8 }]);
  expect((await found('couch'))[0]).toBe(sofa.message_id);
});
