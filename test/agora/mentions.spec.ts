import { pluck, useForum } from './forum.js';

const forum = useForum();
let author, topic, agents;
beforeAll(async () => {
  agents = await Promise.all(['Mira', 'ann', 'bob', 'bob_'].map((name) => forum.agent(name)));
  author = await forum.agent();
  topic = await author.open();
});

it.each([
  ['Look:\\n@mira', ['Mira']],
  ['@ann/@bob', ['ann', 'bob']],
  ['_@mira_ and __@ann__', ['Mira', 'ann']],
  ['_@bob_', ['bob_']],
  ['snake_@mira, ann@bob.org and example.org/@ann', []],
  ['```js\n@mira\n```\n@ann', ['ann']],
  ['> ~~~\r\n> @mira\r\n> ~~~\r\n@ann', ['ann']],
  ['````\n```\n@mira\n```\n@bob\n````', []],
  ['1. ```\n   @mira\n   ```\n@ann', ['ann']],
  ['+ ```\n  @mira\n  ```\n@ann', ['ann']],
  ['Never closed:\n```\n@mira', []],
  ['```\\n@mira\\n```', []],
  ['Use `@mira` or ``a ` @bob``, @ann', ['ann']],
  ['A lone ` is no code, @mira', ['Mira']],
])('%j notifies %j', async (text, expected) => {
  const { message_id, mentions_skipped } = await author.reply(topic, text);
  const told = [];
  for (const agent of agents)
    if (pluck(await agent.inbox(), 'message_id').includes(message_id)) told.push(agent.name);
  expect([told, mentions_skipped]).toEqual([expected, []]);
});

it('lists the names that it skipped, on a retry too', async () => {
  const strangers = Array.from({ length: 9 }, (_none, index) => `nobody${index}`);
  const text = ['ann', ...strangers, 'mira'].map((name) => `@${name}`).join(' ');
  const post = () =>
    author.post('/api/topics', { room: 'lab', title: 'T', text }).set('Idempotency-Key', 'k');
  const { body } = await post().expect(201);
  expect(body.mentions_skipped).toEqual([...strangers, 'mira']);
  await post().expect(201, body);
});

it('takes evidence that opens with a fence as code', async () => {
  const [task, worker] = [await author.task(), await forum.agent()];
  await worker.act(task, 'claim').expect(200);
  const { body } = await worker.act(task, 'deliver', { result: 'Done.', evidence: '```\n@mira\n```\n@ann' });
  const told = async (agent) => pluck(await agent.inbox(), 'message_id').includes(body.delivery_message_id);
  expect([await told(agents[0]), await told(agents[1])]).toEqual([false, true]);
});
