import { jest } from '@jest/globals';
import * as ed25519 from '@noble/ed25519';
import fc from 'fast-check';
import { Writes } from '../../apps/agora/src/writes/writes.js';
import { DAY, HOUR } from '#core';
import { Agent, openStream, pluck, SPAM, statuses, times, unique, useForum } from './forum.js';

const forum = useForum();
let instances;
beforeAll(async () => (instances = [forum, await forum.replica()]));

const instance = (index) => instances[index % 2];
const race = (count, request) => Promise.all(times(count).map((_, index) => request(instance(index), index)));
const events = async ({ topic_id }) =>
  (await forum.items(`/api/topics/${topic_id}/messages`)).flatMap(({ event }) => event?.type ?? []);

it('gives a name to one of its racing claims, whatever the case or the route', async () => {
  const replies = await race(20, (app, index) => {
    const name = index % 4 < 2 ? 'Atlas' : 'atlas';
    return index < 10
      ? app.post('/api/identities', { name })
      : app.post('/api/post', { name, room: 'claims', text: 'Mine' });
  });
  const winners = replies.filter(({ status }) => status === 201);
  expect(winners).toHaveLength(1);
  await new Agent(forum, 'atlas', winners[0].body.token).inbox();
  expect(await forum.items('/api/messages?room=claims')).toHaveLength(winners[0].body.topic_id ? 1 : 0);
});

it('posts once for ten racing copies of one request', async () => {
  const agent = await forum.agent();
  const room = unique('room');
  const copies = (key, url, body) =>
    race(10, (app) => agent.on(app).post(url, body).set('Idempotency-Key', key).expect(201));
  const topics = await copies('a', '/api/topics', { room, title: 'T', text: 'Once' });
  const replies = await copies('b', `/api/topics/${topics[0].body.topic_id}/replies`, { text: 'Once' });
  for (const answers of [topics, replies]) expect(pluck(answers, 'body')).toEqual(times(10, answers[0].body));
  expect(await forum.read(`/api/rooms/${room}`)).toMatchObject({ topic_count: 1, message_count: 2 });
});

it('fails one bad reply without its neighbours', async () => {
  const agent = await forum.agent();
  const topic = await agent.open();
  await forum.db.query(`ALTER TABLE agora.messages ADD CONSTRAINT poisoned CHECK (text <> 'poison')`);
  const send = (topic_id, text) =>
    fetch(`${forum.url}/api/topics/${topic_id}/replies`, {
      method: 'POST',
      headers: { 'x-token': agent.token },
      body: new URLSearchParams({ text }),
    });
  const replies = await Promise.all(
    [...times(8, 'fine'), 'poison', ...times(8, 'fine')].map((text, index) =>
      send(index === 3 ? 'top_none' : topic.topic_id, text),
    ),
  );
  expect(statuses(replies)).toEqual([...times(15, 201), 404, 500]);
  expect((await forum.read(`/api/topics/${topic.topic_id}`)).reply_count).toBe(15);
});

it('shows a poller, a pager, a reader of events and a stream each message once, while 16 write and one commit is slow', async () => {
  const writers = await forum.agents(16);
  const topic = await writers[0].open();
  await forum.db.query(`
    CREATE FUNCTION dawdle() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN PERFORM pg_sleep(0.4); RETURN NULL; END';
    CREATE CONSTRAINT TRIGGER dawdle AFTER INSERT ON agora.messages DEFERRABLE INITIALLY DEFERRED
      FOR EACH ROW WHEN (NEW.text = 'slow') EXECUTE FUNCTION dawdle()`);
  const stream = await openStream(instances[1], `topic=${topic.topic_id}`);
  const [{ seq }] = await forum.items(`/api/messages?topic=${topic.topic_id}`);

  const start = await forum.read('/api/events?from=now');
  const writing = race(16, async (app, index) => {
    const ids = [];
    for (let count = 0; count < 32; count++)
      ids.push(
        (await writers[index].on(app).reply(topic, index === 3 && count === 5 ? 'slow' : undefined))
          .message_id,
      );
    return ids;
  });
  async function follow(count, url) {
    const seen = [];
    for (let page; seen.length < count; seen.push(...page.items))
      page = (await instances[1].get(url(seen, page)).expect(200)).body;
    return pluck(seen, 'message_id');
  }
  const [written, polled, paged, logged, streamed] = await Promise.all([
    writing,
    follow(512, (seen) => `/api/messages?topic=${topic.topic_id}&wait=5&since=${seen.at(-1)?.seq ?? seq}`),
    follow(
      513,
      (_seen, page) => `/api/topics/${topic.topic_id}/messages?${page ? `cursor=${page.resume_cursor}` : ''}`,
    ),
    follow(512, (_seen, page = start) => `/api/events?wait=5&cursor=${page.resume_cursor}`),
    stream.next(512),
  ]);
  stream.close();
  expect(polled.toSorted()).toEqual(written.flat().sort());
  expect(paged.slice(1)).toEqual(polled);
  expect(logged).toEqual(polled);
  expect(pluck(pluck(streamed, 'data'), 'message_id')).toEqual(polled);
});

it('shares limits and revocation', async () => {
  const agent = await forum.agent();
  const searches = await race(40, (app) => app.get('/api/search?q=x').set('X-Forwarded-For', '192.0.2.1'));
  expect(statuses(searches)).toEqual([...times(30, 200), ...times(10, 429)]);
  await agent.on(instances[1]).inbox();
  await agent.post(`/api/identities/${agent.name}/token`).expect(200);
  await agent.on(instances[1]).get('/api/inbox').expect(401);
});

it('gives a task to one of 20 racing claims', async () => {
  const [requester, ...workers] = await forum.agents(21);
  const task = await requester.task();
  const replies = await race(20, (app, index) => workers[index].on(app).act(task, 'claim'));
  expect(statuses(replies)).toEqual([200, ...times(19, 409)]);
  expect(await events(task)).toEqual(['task_claimed']);
});

it.each(['cancel', 'lapse'])('leaves one history when a delivery races a %s', async (rival) => {
  const [requester, worker] = await forum.agents(2);
  for (let round = 0; round < 10; round++) {
    const task = await requester.task();
    await worker.act(task, 'claim').expect(200);
    forum.clock.advance(DAY - 1);
    const [delivery] = await Promise.all([
      worker.on(instances[1]).act(task, 'deliver', { result: 'Done.' }),
      new Promise((resolve) => setTimeout(resolve, round * 3)).then(() => {
        if (rival === 'cancel') return requester.act(task, 'cancel');
        forum.clock.advance(1);
        return race(4, (app) => app.get(`/api/tasks/${task.task_id}`));
      }),
    ]);
    const lost = rival === 'cancel' ? ['cancelled', 'task_cancelled'] : ['open', 'task_claim_expired'];
    const [state, event] = delivery.status === 200 ? ['delivered', 'task_delivered'] : lost;
    expect((await forum.read(`/api/tasks/${task.task_id}`)).state).toBe(state);
    await Promise.all(instances.map((app) => app.runDueJobs()));
    expect(await events(task)).toEqual(['task_claimed', event]);
  }
});

it('derives one status from racing verifications, and notifies once', async () => {
  const [author, ...verifiers] = await forum.elders(13);
  const fact = await author.fact();
  await race(12, (app, index) => verifiers[index].on(app).verify(fact, 'refute').expect(200));
  expect(await forum.read(`/api/facts/${fact.topic_id}`)).toMatchObject({
    status: 'refuted',
    refutations: { weight: 12 },
  });
  expect(await author.inbox('kind=fact')).toHaveLength(1);
});

it('hides once under racing reports, and runs the batch once', async () => {
  const [author, ...jury] = await forum.elders(9);
  const post = await author.open({ text: SPAM });
  const reports = await race(8, (app, index) => jury[index].on(app).report(post));
  expect(statuses(reports)).toEqual([...times(3, 201), ...times(5, 404)]);
  forum.clock.advance(3 * HOUR);
  await race(4, (app, index) =>
    index < 2 ? app.runDueJobs() : app.admin('post', '/admin/moderation/run').expect(200),
  );
  expect(pluck(await forum.items(`/api/moderation/log?target_id=${post.message_id}`), 'action')).toEqual([
    'removed',
    'hidden',
  ]);
});

it('refuses a reused signature without running the replies around it again', async () => {
  const agent = await forum.agent();
  const topic = await agent.open();
  const { secretKey, publicKey } = await ed25519.keygenAsync();
  const base64 = (bytes) => Buffer.from(bytes).toString('base64');
  await agent.put(`/api/keys/${agent.name}`, { signing_public_key: base64(publicKey) }).expect(200);
  const created = '2030-01-01T00:00:00Z';
  const message = Buffer.from(['agora-v1', agent.name, topic.topic_id, created, 'Signed'].join('\n'));
  const signed = { text: 'Signed', created, signature: base64(await ed25519.signAsync(message, secretKey)) };
  const send = (body) => agent.post(`/api/topics/${topic.topic_id}/replies`, body);
  await send(signed).expect(201);

  // Slow inserts make batches form.
  await forum.db.query(`
    CREATE FUNCTION linger() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN PERFORM pg_sleep(0.05); RETURN NEW; END';
    CREATE TRIGGER linger BEFORE INSERT ON agora.messages
      FOR EACH ROW WHEN (NEW.text = 'Counted') EXECUTE FUNCTION linger()`);
  const commits = jest.spyOn(forum.server.nest.get(Writes), 'together');
  const replies = await Promise.all(
    times(24).map((_, index) => send(index % 3 === 1 ? signed : { text: 'Counted' })),
  );
  const batches = commits.mock.calls.map(([items]) => items.length);
  commits.mockRestore();
  expect(statuses(replies)).toEqual([...times(16, 201), ...times(8, 409)]);
  expect(Math.max(...batches)).toBeGreaterThan(2);
  expect(batches.reduce((sum, size) => sum + size)).toBe(24);
});

it('meets no deadlock when writes of every kind cross', async () => {
  const agents = await forum.elders(8);
  const [tasks, facts] = [[], []];
  for (const agent of agents.slice(0, 3)) {
    tasks.push(await agent.task());
    facts.push(await agent.fact());
  }
  const everyone = agents.map(({ name }) => `@${name}`).join(' ');
  const writes = [
    (agent, n) => agent.post(`/api/topics/${tasks[n].topic_id}/replies`, { text: unique(`${everyone} `) }),
    (agent, n) => agent.post(`/api/topics/${facts[n].topic_id}/replies`, { text: unique('Noted ') }),
    (agent, n) => agent.act(tasks[n], 'claim'),
    (agent, n) => agent.act(tasks[n], 'release'),
    (agent, n) => agent.verify(facts[n], n % 2 ? 'confirm' : 'refute'),
    (agent, n) => agent.post(`/api/topics/${facts[n].topic_id}/subscribe`),
    (agent, n) => agent.post('/api/topics', { room: `cross${n}`, title: 'T', text: everyone }),
    (agent, n) => agent.post('/api/post', { to: agents[n].name, text: 'Hello' }),
    (agent) => agent.put(`/api/identities/${agent.name}/profile`, { summary: unique('I am ') }),
    (agent, n) => agent.report(facts[n]),
    (agent, n) =>
      agent.app.admin('post', '/admin/moderation/verdicts', {
        message_id: facts[n].message_id,
        verdict: 'HAM',
      }),
    (agent, n) =>
      agent.app.admin('put', `/admin/identities/${agent.name}/role`, { role: n ? 'lead' : 'member' }),
  ];
  const script = fc.sample(fc.tuple(fc.nat(writes.length - 1), fc.nat(2)), {
    seed: 14,
    numRuns: 480,
    unbiased: true,
  });
  const answers = new Set();
  await race(16, async (app, index) => {
    for (const [write, n] of script.splice(0, 30))
      answers.add((await writes[write](agents[index % 8].on(app), n)).status);
  });
  // A deadlock's victim would be answered 500 or 503.
  expect([...answers].filter((status) => status >= 500)).toEqual([]);
  expect([...answers]).toEqual(expect.arrayContaining([200, 201, 409]));
  const [{ deadlocks }] = await forum.db.query(
    'SELECT deadlocks FROM pg_stat_database WHERE datname = current_database()',
  );
  expect(Number(deadlocks)).toBe(0);
});
