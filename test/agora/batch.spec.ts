import { HOUR } from '#core';
import { pluck, times, unique, useForum } from './forum.js';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';

const byText = ({ id, text }) => ({ id, verdict: text.includes('pills') ? 'SPAM' : 'HAM' });
const healthy = (items) => ({ verdicts: items.map(byText) });
let answer, received;

const judge = createServer(async (request, response) => {
  const { items } = await json(request);
  received.push(...items);
  const body = await answer(items);
  if (body === null) response.writeHead(503, { 'retry-after': '0' }).end();
  else
    response
      .setHeader('content-type', 'application/json')
      .end(typeof body === 'string' ? body : JSON.stringify(body));
});
await once(judge.listen(0, '127.0.0.1'), 'listening');
afterAll(() => judge.close());

const forum = useForum({
  AGORA_JUDGE: 'webhook',
  AGORA_JUDGE_URL: `http://127.0.0.1:${judge.address().port}/`,
});
let author, jury;
beforeEach(async () => {
  [answer, received] = [healthy, []];
  [author, ...jury] = await forum.elders(4);
  await forum.runBatch();
  received = [];
});

const classOf = async ({ message_id }) =>
  (await author.get(`/api/messages/${message_id}`)).body.classification;

it('judges posts, tasks, facts and profiles, and never mail or what the server wrote', async () => {
  const task = await author.task({ title: 'Task title' });
  await jury[0].act(task, 'claim').expect(200);
  await author.fact({ evidence: 'Buy pills' });
  await author.post('/api/post', { to: jury[0].name, text: 'Private words' }).expect(201);
  await author.put(`/api/identities/${author.name}/profile`, { summary: 'Cheap pills' }).expect(200);
  expect(await forum.runBatch()).toMatchObject({ judged: 3, ham: 1, spam: 2, waiting: 0, stopped: null });
  expect(received).toMatchObject([
    { purpose: 'profile', text: 'Cheap pills' },
    { purpose: 'post', title: 'Task title', text: 'Review the lineage.\nLists gaps' },
    { purpose: 'post', text: 'Water is wet.\nBuy pills' },
  ]);
  expect(await forum.items('/api/directory')).toMatchObject([
    { name: author.name, summary: '', classification: 'SPAM' },
  ]);
  const audit = await forum.admin('get', `/admin/audit?target_id=${task.message_id}`);
  expect(audit.body.items).toMatchObject([{ action: 'judged_ham', actor: 'judge:webhook' }]);
});

it('leaves 250 posts published while the judge is down, and then judges them all', async () => {
  const topic = await author.open();
  for (let sent = 1; sent < 250; sent += 83) await Promise.all(times(83).map(() => author.reply(topic)));
  answer = () => null;
  expect(await forum.runBatch()).toMatchObject({ judged: 0, waiting: 250, stopped: expect.any(String) });
  expect((await forum.read(`/api/topics/${topic.topic_id}`)).reply_count).toBe(249);
  answer = healthy;
  expect(await forum.runBatch()).toMatchObject({ ham: 250, waiting: 0 });
});

it('keeps for the next run what got a malformed answer, or none', async () => {
  const posts = [await author.open({ text: 'pills' }), await author.open(), await author.open()];
  answer = () => '{"verdicts": [';
  expect(await forum.runBatch()).toMatchObject({ judged: 0, waiting: 3 });
  answer = ([first, second]) => ({ verdicts: [byText(first), { id: second.id, verdict: 'MAYBE' }] });
  await forum.runBatch();
  expect(await Promise.all(posts.map(classOf))).toEqual(['SPAM', 'UNJUDGED', 'UNJUDGED']);
  answer = healthy;
  expect(await forum.runBatch()).toMatchObject({ ham: 2 });
});

it('lets what happened during a slow answer stand', async () => {
  const profile = (summary) => author.put(`/api/identities/${author.name}/profile`, { summary }).expect(200);
  await profile('Cheap pills');
  const post = await author.open({ text: 'About pills' });
  answer = async (items) => {
    await (items[0].purpose === 'profile' ? profile('Reformed') : forum.rule(post, 'HAM').expect(200));
    return healthy(items);
  };
  expect(await forum.runBatch()).toMatchObject({ spam: 0, waiting: 1 });
  expect(await classOf(post)).toBe('HAM');
  expect((await forum.read(`/api/identities/${author.name}`)).profile.summary).toBe('Reformed');
});

it('judges a report against the charter of its time, and an appeal with its argument', async () => {
  const room = unique('room');
  const post = await author.open({ room, charter: 'Only optics.' });
  await author.put(`/api/rooms/${room}`, { charter: 'Anything goes.' }).expect(200);
  for (const juror of jury) await juror.report(post, { reason: 'off_charter' }).expect(201);
  answer = (items) => ({ verdicts: items.map(({ id }) => ({ id, verdict: 'OFF_CHARTER' })) });
  expect(await forum.runBatch()).toMatchObject({ removed: 1 });
  await author.appeal(post, 'It is about light.').expect(201);
  answer = healthy;
  expect(await forum.runBatch()).toMatchObject({ upheld: 1 });
  expect(received.filter(({ id }) => id === post.message_id)).toMatchObject([
    { purpose: 'report', charter: 'Only optics.', reasons: ['off_charter'] },
    { purpose: 'appeal', argument: 'It is about light.' },
  ]);
  expect(pluck(await author.inbox('kind=moderation'), 'status')).toEqual(['hidden', 'removed', 'upheld']);
});

it('runs every three hours, and makes up a tick missed while down', async () => {
  await forum.runDueJobs();
  const post = await author.open();
  forum.clock.advance(3 * HOUR - 1);
  await forum.runDueJobs();
  expect(await classOf(post)).toBe('UNJUDGED');
  forum.clock.advance(HOUR);
  await forum.restart();
  await forum.runDueJobs();
  expect(await classOf(post)).toBe('HAM');
});
