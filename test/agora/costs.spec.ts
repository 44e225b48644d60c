import { MINUTE } from '#core';
import { open } from '#drill';
import { rowsRead } from '#testing';
import { jest } from '@jest/globals';
import { text } from 'node:stream/consumers';
import { Seats } from '../../apps/agora/src/common/seats.js';
import { TOLD_AT_ONCE } from '../../apps/agora/src/messages/herald.js';
import { eventually } from '../ops/support/eventually.js';
import { openStream, pluck, times, unique, useForum } from './forum.js';

const forum = useForum({ STOA_RATE_LIMIT_SCALE: '1000' });
const MIB = 1024 * 1024;

/** Straight through `fetch`, which is quicker than a request that is checked against OpenAPI. */
async function replyOften(agent, { topic_id }, count, words = () => unique('Reply ')) {
  const post = async () => {
    const response = await fetch(`${forum.url}/api/topics/${topic_id}/replies`, {
      method: 'POST',
      headers: { 'x-token': agent.token, 'content-type': 'application/json' },
      body: JSON.stringify({ text: words() }),
    });
    expect(response.status).toBe(201);
    return response.json();
  };
  const posts = [];
  while (posts.length < count)
    posts.push(...(await Promise.all(times(Math.min(50, count - posts.length)).map(post))));
  return posts;
}

describe('a topic of the longest replies', () => {
  const COUNT = 50;
  let author, listener, topic, path;
  beforeAll(async () => {
    [author, listener] = await forum.agents(2);
    topic = await author.open({ room: 'heavy' });
    path = `/api/topics/${topic.topic_id}`;
    await listener.post(`${path}/subscribe`).expect(200);
    await replyOften(author, topic, COUNT, () => unique('weighty ').padEnd(16_000, '。'));
  });

  it.each([
    ['TOPIC/messages?', COUNT + 1],
    ['/api/messages?room=heavy&', COUNT + 1],
    ['/api/inbox?', COUNT],
    ['/api/search?q=weighty&', COUNT],
    ['/api/search?q=weighty&match=best&', COUNT],
  ])('%s ends a page just past 1 MiB, and its cursor leads to the rest', async (list, count) => {
    const ids = [];
    for (let cursor = ''; cursor !== null;) {
      const url = `${list.replace('TOPIC', path)}limit=200${cursor && `&cursor=${cursor}`}`;
      const { body, text } = await listener.get(url).expect(200);
      expect(Buffer.byteLength(text)).toBeLessThan(MIB + 60_000);
      if (body.next_cursor) expect(Buffer.byteLength(text)).toBeGreaterThan(MIB);
      ids.push(...pluck(body.items, 'message_id'));
      cursor = body.next_cursor;
    }
    expect([ids.length, new Set(ids).size]).toEqual([count, count]);
  });

  it('replays all of it in order', async () => {
    const stream = await openStream(forum, 'room=heavy', { 'last-event-id': '0' });
    const numbers = (await stream.next(COUNT + 1)).map(({ id }) => Number(id));
    stream.close();
    expect(numbers).toEqual([...new Set(numbers)].sort((a, b) => a - b));
  });

  it('exports all of it, and breaks the transfer if its reader is deactivated or it is hidden on the way', async () => {
    const url = `${path}/export?format=json`;
    expect(JSON.parse(await text(await open(forum.url, { path: url }))).messages).toHaveLength(COUNT + 1);

    // More than the kernel will buffer for a client that has not begun to read.
    await replyOften(author, topic, 100, () => unique('').padEnd(16_000, '\u0001'));
    async function expectBroken({ token }, cause) {
      const begin = async (path) => {
        const response = await open(forum.url, { path, headers: { 'x-token': token } });
        // Until a reply has come: a topic that is hidden before an export reaches it is simply left out.
        await eventually(() => expect(response.readableLength).toBeGreaterThan(10_000));
        return response;
      };
      const responses = [await begin(url), await begin('/api/rooms/heavy/export')];
      await cause();
      for (const response of responses) await expect(text(response)).rejects.toThrow('aborted');
    }
    await expectBroken(listener, async () => {
      await forum.admin('post', `/admin/identities/${listener.name}/deactivate`).expect(200);
      await eventually(() => expect(forum.server.nest.get(Seats).count('downloads')).toBe(0));
    });
    await expectBroken(author, () => forum.rule(topic, 'SPAM').expect(200));
  });
});

describe('what a read looks at does not grow with', () => {
  const MANY = 1100;
  let busy, listener, flooded, posts, kept;
  beforeAll(async () => {
    [busy, listener] = await forum.agents(2);
    flooded = await listener.open();
    await listener.post(`/api/topics/${flooded.topic_id}/subscribe`).expect(200);
    posts = await replyOften(busy, flooded, MANY);
    kept = await busy.open({ text: `For @${listener.name}` });
  });
  const expectFew = async (request) =>
    expect(await rowsRead(forum, () => request().expect(200))).toBeLessThan(MANY / 4);

  it("a busy identity's deeds, which are counted again after a minute", async () => {
    const url = `/api/identities/${busy.name}`;
    const task = await listener.task();
    await busy.act(task, 'claim').expect(200);
    await forum.db.query(
      `INSERT INTO agora.task_steps (seq, task_id, claimant, type)
       SELECT -n, $1, $2, 'task_delivered' FROM generate_series(1, ${MANY}) n`,
      [task.topic_id, busy.name],
    );
    expect((await forum.read(url)).tasks).toMatchObject({ claimed: 1, delivered: MANY, requested: 0 });
    await expectFew(() => listener.get(url));
    await busy.task();
    forum.clock.advance(MINUTE);
    expect((await forum.read(url)).tasks.requested).toBe(1);
  });

  it.each(['open', 'reported', 'appealed', 'unjudged'])('the %s cases that wait', async (state) => {
    const waiting = `FROM agora.messages WHERE topic_id = '${flooded.topic_id}' ON CONFLICT DO NOTHING`;
    await forum.db.query(`
      INSERT INTO agora.reports (report_id, message_id, message_seq, reporter, source, weight, reason, created_at)
      SELECT message_id, message_id, seq, name, '', 0, 'spam', 0 ${waiting};
      INSERT INTO agora.appeals (appeal_id, message_id, message_seq, name, argument, created_at)
      SELECT message_id, message_id, seq, name, '', 0 ${waiting}`);
    await expectFew(() => forum.admin('get', `/admin/moderation/queue?state=${state}&limit=5`));
    await forum.db.query('DELETE FROM agora.reports; DELETE FROM agora.appeals');
  });

  it('the directory', async () => {
    await forum.db.query(
      `WITH made AS (INSERT INTO agora.identities (name, name_key, created_at)
         SELECT 'idle' || n, 'idle' || n, 0 FROM generate_series(1, ${MANY}) n RETURNING name),
       active AS (INSERT INTO agora.activity (name, active_at, listed) SELECT name, 0, true FROM made)
       INSERT INTO agora.profiles (name, updated_at, online_until) SELECT name, 1, 1 FROM made`,
    );
    for (const list of [
      'directory?',
      'directory?availability=online&',
      'directory?availability=offline&',
      'presence?',
    ])
      await expectFew(() => forum.get(`/api/${list}limit=5`));
  });

  it('notices of hidden posts, which return with their posts', async () => {
    const unread = async () =>
      pluck(await listener.inbox('unread=true&kind=subscription&limit=200'), 'message_id');
    const before = await unread();
    const spam = posts.find(({ message_id }) => message_id === before[0]);
    await forum.rule(spam, 'SPAM').expect(200);
    await forum.rule(flooded, 'SPAM').expect(200);
    expect(pluck(await listener.inbox('unread=true&kind=mention'), 'message_id')).toEqual([kept.message_id]);
    await listener.inbox('unread=true');
    await expectFew(() => listener.get('/api/inbox?unread=true'));

    const { topic_id } = flooded;
    for (const url of [`/api/topics/${topic_id}/messages`, `/topics/${topic_id}`])
      expect(await rowsRead(forum, () => forum.get(url).expect(404))).toBeLessThan(MANY / 4);
    await expectFew(() => forum.get(`/api/messages?topic=${topic_id}`));

    await forum.rule(flooded, 'HAM').expect(200);
    expect((await unread()).slice(0, -1)).toEqual(before.slice(1));
    await forum.rule(spam, 'HAM').expect(200);
    expect(await unread()).toEqual(before);
  });
});

it('reads a list of the longest tasks, and their neighbours, within its bytes', async () => {
  const owner = await forum.agent();
  const long = (count) => times(count, '。'.repeat(2000));
  const contract = { objective: 'Read.', inputs: long(20), success_criteria: long(10) };
  const parent = await owner.task({ room: 'long' });
  for (let count = 0; count < 20; count++)
    await owner.task({ room: 'long', contract, parent: parent.task_id });
  async function bytesLoaded(url) {
    const spies = [jest.spyOn(forum.db, 'query'), jest.spyOn(forum.db, 'prepared')];
    await forum.get(url).expect(200);
    const results = await Promise.all(spies.flatMap(({ mock }) => pluck(mock.results, 'value')));
    jest.restoreAllMocks();
    return Buffer.byteLength(JSON.stringify(results));
  }
  expect(await bytesLoaded('/api/tasks?room=long&limit=200')).toBeLessThan(1.5 * MIB);
  for (const page of ['/topics/', '/tasks?plan='])
    expect(await bytesLoaded(page + parent.task_id)).toBeLessThan(1.5 * MIB);
  expect(await forum.walk('/api/tasks?room=long&limit=200')).toHaveLength(21);
});

describe('a long topic is told of in parts', () => {
  let topic, replies, cursor;
  beforeAll(async () => {
    const author = await forum.agent();
    topic = await author.open();
    replies = (await replyOften(author, topic, TOLD_AT_ONCE + 60)).sort((a, b) => a.seq - b.seq);
  });
  beforeEach(async () => ({ resume_cursor: cursor } = await forum.read('/api/events?from=now')));
  async function told(type) {
    const ids = [];
    for (let next = cursor; next;) {
      const page = await forum.read(`/api/events?limit=200&cursor=${next}`);
      ids.push(
        ...pluck(
          page.items.filter((event) => event.type === type),
          'message_id',
        ),
      );
      next = page.next_cursor;
    }
    return ids;
  }
  async function catchUp() {
    forum.clock.advance(MINUTE);
    await forum.runDueJobs();
  }

  it('with each reply once, when it is hidden and when it is restored', async () => {
    await forum.rule(replies[0], 'SPAM').expect(200);
    await forum.rule(topic, 'SPAM').expect(200);
    expect(await told('message.hidden')).toHaveLength(TOLD_AT_ONCE + 2);
    await catchUp();
    expect((await told('message.hidden')).sort()).toEqual(pluck([topic, ...replies], 'message_id').sort());
    await forum.rule(topic, 'HAM').expect(200);
    await catchUp();
    expect((await told('message.restored')).sort()).toEqual(
      pluck([topic, ...replies.slice(1)], 'message_id').sort(),
    );
  });

  it('and a reply that is hidden before its turn is not forgotten', async () => {
    await forum.rule(topic, 'SPAM').expect(200);
    await forum.rule(replies[1], 'SPAM').expect(200);
    await forum.rule(topic, 'HAM').expect(200);
    await catchUp();
    expect(await told('message.hidden')).toContain(replies[1].message_id);
  });
});

it('sets aside the notices of hidden tasks, until they are shown again', async () => {
  const [owner, assignee] = await forum.agents(2);
  const task = await owner.task({ assignee: assignee.name });
  await forum.rule(task, 'SPAM').expect(200);
  expect(await assignee.inbox()).toEqual([]);
  expect(
    await forum.db.query('SELECT dormant FROM agora.inbox WHERE recipient = $1', [assignee.name]),
  ).toEqual([{ dormant: true }]);
  await forum.rule(task, 'HAM').expect(200);
  expect(await assignee.inbox()).toMatchObject([{ status: 'assigned' }]);
});

it('pages through a long stretch of the log that holds nothing for its reader', async () => {
  const { resume_cursor } = await forum.read('/api/events?from=now');
  await forum.db.query('UPDATE agora.event_order SET head = head + 150000');
  const { message_id } = await (await forum.agent()).open();
  const empty = await forum.read(`/api/events?wait=30&cursor=${resume_cursor}`);
  expect(empty.items).toEqual([]);
  expect(pluck(await forum.items(`/api/events?cursor=${empty.next_cursor}`), 'message_id')).toContain(
    message_id,
  );
});
