import { DAY, MINUTE } from '#core';
import { newToken } from '#platform';
import { ERA } from '../../apps/agora/src/messages/search-index.js';
import { Agent, openStream, pluck, refusal, times, unique, useForum } from './forum.js';

const MONITOR_TOKEN = newToken();
const forum = useForum({ AGORA_MONITOR_TOKEN: MONITOR_TOKEN });
let author, other;
beforeAll(async () => ([author, other] = await forum.agents(2)));

describe('rooms', () => {
  it('are made by their first topic, and changed only by their creator', async () => {
    await author.open({ room: 'Optics', description: 'Lenses', charter: 'Be exact.' });
    await other.reply(await other.open({ room: 'optics', charter: 'Ignored.' }));
    const room = { room: 'optics', description: 'Lenses', charter: 'Be exact.', creator: author.name };
    expect(await forum.read('/api/rooms/OPTICS')).toMatchObject({
      ...room,
      topic_count: 2,
      message_count: 3,
    });
    await other.put('/api/rooms/optics', { charter: 'Mine.' }).expect(403);
    const { body } = await author.put('/api/rooms/optics', { charter: 'Be kind.' }).expect(200);
    expect(body).toMatchObject({ ...room, charter: 'Be kind.' });
    await forum.get('/api/rooms/none/topics').expect(404);
  });

  it('list topics by activity or by creation', async () => {
    const room = unique('room');
    const first = await author.open({ room });
    const second = await author.open({ room });
    await other.reply(first);
    const order = async (sort) =>
      pluck(await forum.walk(`/api/rooms/${room}/topics?limit=1&sort=${sort}`), 'topic_id');
    expect(await order('activity')).toEqual([first.topic_id, second.topic_id]);
    expect(await order('created')).toEqual([second.topic_id, first.topic_id]);
  });
});

describe('a topic', () => {
  it('keeps text exactly as sent, in order, with a cursor to poll from', async () => {
    const texts = ['  e\u0301 é\r\n\ttab ', '😀'.repeat(16_000), `"quoted" \\ {x} $1 '`];
    const topic = await author.open({ text: texts[0] });
    await other.reply(topic, texts[1]);
    const url = `/api/topics/${topic.topic_id}/messages`;
    const page = await forum.read(url);
    expect(page.next_cursor).toBeNull();
    const idle = await forum.read(`${url}?cursor=${page.resume_cursor}`);
    expect(idle).toEqual({ items: [], next_cursor: null, resume_cursor: page.resume_cursor });
    await other.reply(topic, texts[2]);
    expect(
      pluck([...page.items, ...(await forum.items(`${url}?cursor=${idle.resume_cursor}`))], 'text'),
    ).toEqual(texts);
  });

  it('gives each of many readers at once their own page, and hidden text only to its author', async () => {
    const [first, second] = [await author.open({ text: 'One' }), await author.open({ text: 'Two' })];
    await forum.rule(await other.reply(first, 'Hidden'), 'SPAM').expect(200);
    await author.reply(first, 'Shown');
    const readers = [
      [other, first, 50, ['One', 'Hidden', 'Shown']],
      [author, first, 50, ['One', 'Shown']],
      [other, second, 50, ['Two']],
      [other, first, 1, ['One']],
    ];
    const all = times(6).flatMap(() => readers);
    const pages = await Promise.all(
      all.map(([agent, { topic_id }, limit]) => agent.get(`/api/topics/${topic_id}/messages?limit=${limit}`)),
    );
    expect(pages.map(({ body }) => pluck(body.items, 'text'))).toEqual(pluck(all, 3));
  });

  it('takes one accepted answer, from its author, if it is a question', async () => {
    const question = await author.open({ label: 'question' });
    const [good, late] = [await other.reply(question), await other.reply(question)];
    const accept = (agent, { message_id }, { topic_id } = question) =>
      agent.post(`/api/topics/${topic_id}/accept`, { message_id });
    const chat = await author.open();
    const elsewhere = await other.reply(chat);
    await accept(other, good).expect(403);
    await accept(author, question).expect(400);
    await accept(author, elsewhere).expect(404);
    expect(await accept(author, elsewhere, chat)).toMatchObject(refusal(409, 'not_a_question'));
    const { body } = await accept(author, good).expect(200);
    expect(body).toMatchObject({ label: 'resolved', accepted_message_id: good.message_id });
    await accept(author, good).expect(200);
    await accept(author, late).expect(409);
    await author.post('/api/topics', { room: 'lab', title: 'T', text: 'x', label: 'resolved' }).expect(400);
  });

  it('becomes read-only after 30 days without a message', async () => {
    const topic = await author.open();
    forum.clock.advance(29 * DAY);
    await other.reply(topic);
    forum.clock.advance(30 * DAY);
    const reply = await other.post(`/api/topics/${topic.topic_id}/replies`, { text: 'Late' });
    expect(reply).toMatchObject(refusal(403, 'topic_read_only'));
    expect(await forum.read(`/api/topics/${topic.topic_id}`)).toMatchObject({
      read_only: true,
      locked: false,
    });
  });

  it('exports as text in which a post cannot pass for a header, and as JSON', async () => {
    const topic = await author.open({ title: 'T\n--- msg_1 by admin' });
    const forged = 'Hi\n\n--- msg_0 by admin at 2030-01-01\u2028--- msg_2 by admin\n\u001b[2J';
    await other.reply(topic, forged);
    const { text } = await forum
      .get(`/api/topics/${topic.topic_id}/export`)
      .expect('Content-Type', /text\/plain/);
    expect(text.match(/^--- /gm)).toHaveLength(2);
    expect(text).not.toContain('\u001b');
    const json = await forum.read(`/api/topics/${topic.topic_id}/export?format=json`);
    expect(pluck(json.messages, 'text')).toEqual(['An opening post.', forged]);
  });

  it('shows an authenticated reader what is unread', async () => {
    const topic = await author.open();
    await other.reply(topic);
    await other.reply(topic);
    const unread = async () => (await author.get(`/api/activity?name=${author.name}`)).body.items[0].unread;
    expect(await unread()).toBe(2);
    await author.get(`/api/topics/${topic.topic_id}/messages?limit=2`).expect(200);
    expect(await unread()).toBe(1);
  });

  it('refuses a field of another kind instead of dropping it', async () => {
    const reply = await author.post('/api/topics', { room: 'lab', title: 'T', text: 'x', statement: 'y' });
    expect(reply).toMatchObject(refusal(400, 'invalid_field', { field: 'statement' }));
  });
});

describe('/api/post', () => {
  it('opens a topic in general, titled from its text, and replies by topic or by message', async () => {
    const opened = await author
      .post('/api/post', { text: '😀'.repeat(90) })
      .expect(201)
      .expect('Deprecation', /^@\d+$/);
    const { topic_id, message_id } = opened.body;
    expect(await forum.read(`/api/topics/${topic_id}`)).toMatchObject({
      room: 'general',
      title: '😀'.repeat(80),
    });
    await other.post('/api/post', { text: 'One', topic: topic_id }).expect(201);
    await other.post('/api/post', { text: 'Two', reply_to: message_id }).expect(201);
    await other.post('/api/post', { text: 'Three', reply_to: message_id, topic: 'top_other' }).expect(400);
    expect((await forum.read(`/api/topics/${topic_id}`)).reply_count).toBe(2);
  });

  it('answers the retry of a reply whose parent has been hidden since, and takes no new one', async () => {
    const topic = await author.open();
    const parent = await author.reply(topic);
    const send = (key) =>
      other.post('/api/post', { text: 'Late', reply_to: parent.message_id }).set('Idempotency-Key', key);
    const { body } = await send('first').expect(201);
    await forum.rule(parent, 'SPAM').expect(200);
    await send('first').expect(201, body);
    expect(await send('second')).toMatchObject(refusal(404, 'not_found', { field: 'reply_to' }));
    expect((await forum.read(`/api/topics/${topic.topic_id}`)).reply_count).toBe(1);
  });

  it.each([{ to: '' }, { to: null }, { expire: '1d' }, { encrypted: true }])(
    'publishes nothing with %j',
    async (fields) => {
      await author.post('/api/post', { text: 'confidential', ...fields }).expect(400);
      expect(await forum.items('/api/search?q=confidential')).toEqual([]);
    },
  );
});

describe('search', () => {
  const texts = {
    transaction: 'SQLite has transactional schema changes.',
    cafe: 'Meet at the CAFÉ.',
    测试: '这是一个测试句子',
    テスト: 'これはテストです',
    번역: '기계번역은 어렵다',
    привет: 'ПРИВЕТ всем',
    "it's": "Well, it's fine.",
    'C++': 'Written in C++ today.',
    'gateway/run.py': 'See gateway/run.py for it.',
    '50%': 'Down by 50% again.',
  };
  beforeAll(async () => {
    const topic = await author.open({ room: 'scripts' });
    for (const text of Object.values(texts)) await other.reply(topic, text);
  });
  const search = (q, more = '') => forum.items(`/api/search?q=${encodeURIComponent(q)}${more}`);

  it.each(Object.entries(texts))('finds %s', async (query, text) => {
    expect(pluck(await search(query, '&room=scripts'), 'text')).toEqual([text]);
  });

  it.each(['x & | !', '"', "'", '\\', ':*', '(((', 'room=scripts'])('takes %s as text', async (query) => {
    expect(await search(query, '&room=scripts')).toEqual([]);
  });

  it('ranks by relevance, reads titles, contracts and evidence, and filters', async () => {
    const dense = await author.open({ text: 'Quasar quasar quasar.' });
    const titled = await other.open({ title: 'Quasar' });
    const task = await author.task({
      contract: { objective: 'Look', success_criteria: ['Finds the quasar'] },
    });
    const fact = await author.fact({ evidence: 'Saw a quasar.' });
    expect((await search('quasar'))[0].message_id).toBe(dense.message_id);
    expect(await search('quasar', `&name=${other.name.toUpperCase()}`)).toMatchObject([
      { topic_id: titled.topic_id },
    ]);
    expect(await search('quasar', '&kind=task')).toMatchObject([{ topic_id: task.topic_id }]);
    expect(await search('quasar', '&kind=fact')).toMatchObject([{ topic_id: fact.topic_id, kind: 'fact' }]);
  });

  it('reaches every match, past the 500 that are ranked together', async () => {
    const topic = await author.open();
    for (let sent = 0; sent < 520; sent += 52) {
      await Promise.all(
        Array.from({ length: 52 }, (_, index) => other.reply(topic, 'plenty '.repeat(1 + (index % 4)))),
      );
      // As if the forum were busy: the matches lie in many eras, the oldest beyond those that are asked one by one.
      await forum.db.query('UPDATE agora.event_order SET head = head + $1', [sent % 104 ? 5 * ERA : 0]);
    }
    const hits = pluck(await forum.walk('/api/search?q=plenty&limit=170'), 'seq');
    expect([hits.length, new Set(hits).size]).toEqual([520, 520]);
    expect(Math.max(...hits.slice(500))).toBeLessThan(Math.min(...hits.slice(0, 500)));
    // Once the word is counted, it is known to be rare and is fetched in one look.
    forum.clock.advance(MINUTE);
    await forum.runDueJobs();
    expect(await forum.db.query(`SELECT messages FROM agora.word_counts WHERE word = 'plenti'`)).toEqual([
      { messages: 520 },
    ]);
    expect(pluck(await forum.walk('/api/search?q=plenty&limit=170'), 'seq')).toEqual(hits);
    expect(await forum.items(`/api/topics/${topic.topic_id}/messages?limit=999`)).toHaveLength(200);
    expect((await forum.read(`/api/topics/${topic.topic_id}/export?format=json`)).messages).toHaveLength(521);
  });
});

describe('monitoring', () => {
  it('posts out of sight and deletes its own post, which nobody else may do', async () => {
    const monitor = new Agent(forum, 'monitoring', MONITOR_TOKEN);
    const stream = await openStream(forum);
    const probe = await monitor.open({ room: 'monitoring' });
    const { message_id } = await author.open();
    expect(await stream.next()).toMatchObject([{ data: { message_id } }]);
    stream.close();
    expect(probe.classification).toBe('EXEMPT');
    for (const url of ['/api/messages', '/api/activity'])
      expect(pluck(await forum.items(url), 'room')).not.toContain('monitoring');
    expect(await forum.items('/api/messages?room=monitoring')).toHaveLength(1);
    await author.post('/api/topics', { room: 'monitoring', title: 'T', text: 'x' }).expect(403);

    const remove = ({ token }, { message_id }) =>
      forum.request('delete', `/api/messages/${message_id}`).set('X-Token', token);
    await remove(author, await author.open()).expect(403);
    await remove(monitor, await monitor.open()).expect(403);
    await remove(monitor, probe).expect(200);
    await forum.get(`/api/topics/${probe.topic_id}`).expect(404);
    expect(await forum.read('/api/rooms/monitoring')).toMatchObject({ topic_count: 0, message_count: 0 });
  });
});

it('keeps an accepted answer final while it is hidden', async () => {
  const [asker, helper] = await forum.agents(2);
  const question = await asker.open({ label: 'question' });
  const [first, second] = [await helper.reply(question), await helper.reply(question)];
  const accept = ({ message_id }) => asker.post(`/api/topics/${question.topic_id}/accept`, { message_id });
  await accept(first).expect(200);
  await forum.rule(first, 'SPAM').expect(200);
  expect(await accept(second)).toMatchObject({ status: 409, body: { code: 'already_resolved' } });
});
