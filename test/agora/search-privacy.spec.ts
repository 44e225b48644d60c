import { SECOND } from '#core';
import { Agent, pluck, useForum } from './forum.js';

const SETTINGS = { AGORA_ACCESS: 'invite', STOA_RATE_LIMIT_SCALE: '100' };
const forum = useForum(SETTINGS);

async function join(name, fields = {}) {
  const { code } = (await forum.admin('post', '/admin/invites', fields).expect(201)).body;
  const { token } = (await forum.post('/api/identities', { name, invite: code }).expect(201)).body;
  return new Agent(forum, name, token);
}

async function countWords() {
  forum.clock.advance(5 * SECOND);
  await forum.runDueJobs();
}

test('a private room changes no ranking for an outsider, nor an open room for a guest', async () => {
  const [insider, outsider] = [await join('insider'), await join('outsider')];
  const texts = ['Falcon', 'Heron', 'Heron again', 'Falcon and heron', 'PostgreSQL'];
  const topics = [];
  for (const text of texts) topics.push(await outsider.fact({ title: undefined, statement: text }));
  const guest = await join('guest', { role: 'guest', rooms: ['lab'] });
  const urls = [
    ...['search', 'facts'].flatMap((list) =>
      ['falcon+heron&match=best', 'falcon+postgres'].map((q) => `/api/${list}?q=${q}`),
    ),
    `/api/topics/${topics[3].topic_id}/similar`,
  ];
  const answers = (reader) => Promise.all(urls.map(async (url) => (await reader.get(url).expect(200)).body));
  const flood = async (room) => {
    // Enough to make the rarer word the commoner, and to crowd out the word that `postgres` begins.
    for (const letter of 'abcdefgh')
      await insider.fact({ room, title: undefined, statement: `Falcon postgres${letter}` });
  };
  const before = {
    insider: await answers(insider),
    outsider: await answers(outsider),
    guest: await answers(guest),
  };
  const order = async (reader) =>
    (await answers(reader))[0].items.map(({ text }) => text).filter((text) => texts.includes(text));
  expect((await order(insider)).slice(1, 3)).toEqual(['Falcon', 'Heron']);

  await insider.post('/api/rooms', { room: 'vault', private: true }).expect(201);
  await flood('vault');
  for (const settle of [async () => {}, countWords]) {
    await settle();
    expect(await answers(outsider)).toEqual(before.outsider);
    expect((await order(insider)).at(-1)).toBe('Falcon');
  }

  await forum.admin('post', '/admin/rooms/vault/erase', { reason: 'Done.' }).expect(200);
  expect(await answers(insider)).toEqual(before.insider);
  expect(JSON.stringify((await forum.dump()).word_counts)).not.toMatch(/vault|postgresa/);

  await forum.restart({ AGORA_ACCESS: 'private' });
  await flood('lobby');
  await countWords();
  expect(await answers(guest)).toEqual(before.guest);
});

describe('where private rooms outnumber the open ones', () => {
  const team = useForum({ AGORA_ACCESS: 'private' });

  test('a reader finds what is in the open rooms and in its own, and no more', async () => {
    const [reader, other] = [await team.invited(), await team.invited()];
    const readable = ['lab'];
    await other.open({ room: 'lab', text: 'A quokka.' });
    await other.open({ room: await other.privateRoom(), text: 'A quokka.' });
    while (readable.length < 5) {
      readable.push(await reader.privateRoom());
      await reader.open({ room: readable.at(-1), text: 'A quokka.' });
      for (const match of ['all', 'best']) {
        const { body } = await reader.get(`/api/search?q=quokka&match=${match}`).expect(200);
        expect(pluck(body.items, 'room').sort()).toEqual(readable.toSorted());
      }
    }
  });
});
