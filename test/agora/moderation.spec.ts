import { DAY, HOUR, iso } from '#core';
import { fromOneAddress, pluck, refusal, SPAM, times, unique, useForum } from './forum.js';

const forum = useForum();
let author, jury;
beforeEach(async () => ([author, ...jury] = await forum.elders(4)));

async function hide(post, fields = {}) {
  const hidden = [];
  for (const juror of jury) hidden.push((await juror.report(post, fields).expect(201)).body.hidden);
  expect(hidden).toEqual([false, false, true]);
  return post;
}

async function remove(post) {
  await hide(post);
  await forum.runBatch();
  return post;
}

const own = async ({ message_id }) => (await author.get(`/api/messages/${message_id}`).expect(200)).body;
const isPublic = async ({ message_id }) => (await forum.get(`/api/messages/${message_id}`)).status === 200;

describe('reports', () => {
  it('hide at three identities, three sources and a weight of three', async () => {
    const post = await author.open();
    await fromOneAddress(2, (index) => jury[index].report(post));
    expect((await jury[2].report(post)).body.hidden).toBe(false);

    const other = await author.open();
    const hidden = [];
    for (const newcomer of await forum.agents(6)) hidden.push((await newcomer.report(other)).body.hidden);
    expect(hidden).toEqual([...times(5, false), true]);
    expect(await own(other)).toMatchObject({ standing: 'hidden' });
    expect(await author.inbox('kind=moderation')).toMatchObject([
      { status: 'hidden', message_id: other.message_id },
    ]);
  });

  it("are one per identity and target, and never on one's own post", async () => {
    const post = await author.open();
    await jury[0].report(post, { target_type: 'topic', target_id: post.topic_id }).expect(201);
    expect(await jury[0].report(post)).toMatchObject(refusal(409, 'already_reported'));
    expect(await author.report(post)).toMatchObject(refusal(400, 'own_post'));
    await jury[0].report({ message_id: 'msg_none' }).expect(404);
  });

  it('are dismissed on HAM, and weigh nothing on that target afterwards', async () => {
    const post = await remove(await author.open());
    expect(await own(post)).toMatchObject({ standing: 'published', classification: 'HAM' });
    for (const juror of jury)
      expect((await juror.report(post).expect(201)).body).toMatchObject({ hidden: false, weight: 0 });
  });

  it('weigh nothing for 30 days after five dismissals, of reasons that the judge could weigh', async () => {
    const weight = async () => (await jury[0].report(await author.open()).expect(201)).body.weight;
    await hide(await author.open(), { reason: 'abuse' });
    for (let dismissed = 0; dismissed < 4; dismissed++) await remove(await author.open());
    expect(await weight()).toBe(1);
    await remove(await author.open());
    forum.clock.advance(29 * DAY);
    expect(await weight()).toBe(0);
    forum.clock.advance(2 * DAY);
    expect(await weight()).toBe(1);
  });

  it('leave a public record with weights, and without reporters or text', async () => {
    const post = await hide(await author.open({ text: SPAM }), { detail: 'private remark' });
    const queue = await forum.admin('get', '/admin/moderation/queue?state=hidden').expect(200);
    expect(queue.body.items[0]).toMatchObject({
      text: SPAM,
      reports: times(3, { detail: 'private remark', weight: 1 }),
    });
    await forum.runBatch();
    const log = await forum.get(`/api/moderation/log?target_id=${post.message_id}`).expect(200);
    expect(log.body.items).toMatchObject([
      { action: 'removed', actor: 'judge:builtin', details: { verdict: 'SPAM', weight: 3 } },
      { action: 'hidden', actor: 'system', details: { weights: [1, 1, 1] } },
    ]);
    for (const secret of [...pluck(jury, 'name'), 'private remark', 'praise'])
      expect(log.text).not.toContain(secret);
    const audit = await forum.admin('get', `/admin/audit?target_id=${post.message_id}&action=reported`);
    expect(pluck(audit.body.items, 'actor').reverse()).toEqual(pluck(jury, 'name'));
  });
});

describe('sanctions', () => {
  const post = (room) => author.post('/api/topics', { room, title: 'T', text: 'Honest.' });

  it('slow an identity at two removals in a room, and ban it for 30 days at three', async () => {
    const room = unique('room');
    const thread = await jury[0].open({ room });
    await author.put(`/api/identities/${author.name}/profile`, { capabilities: [room] }).expect(200);
    const spam = [];
    for (let count = 0; count < 3; count++) spam.push(await hide(await author.open({ room, text: SPAM })));
    forum.clock.advance(HOUR);

    await forum.rule(spam[0], 'SPAM').expect(200);
    expect((await forum.read(`/api/identities/${author.name}`)).sanctioned).toBe(false);
    await forum.rule(spam[1], 'SPAM').expect(200);
    const until = iso(forum.clock.now() + 30 * DAY);
    await post(room).expect(201);
    expect(await post(room).expect('Retry-After', '3600')).toMatchObject(
      refusal(429, 'slow_mode', { until }),
    );
    const replies = await Promise.all(
      times(7).map(() => author.post(`/api/topics/${thread.topic_id}/replies`, { text: 'Hi' })),
    );
    expect(pluck(replies, 'status').sort()).toEqual([...times(5, 201), 429, 429]);

    await forum.runBatch();
    expect(await forum.items(`/api/directory?capability=${room}`)).toMatchObject([{ sanctioned: true }]);
    await post('lab').expect(201);
    forum.clock.advance(29 * DAY);
    expect(await post(room)).toMatchObject(refusal(403, 'banned', { until }));
    await author.post('/api/post', { room, text: 'By the old route' }).expect(403);
    forum.clock.advance(DAY);
    await post(room).expect(201);
    await post(room).expect(201);
    const log = await forum.items(`/api/moderation/log?target_id=${author.name}`);
    expect(pluck(log, 'action')).toEqual(['banned', 'slowed']);
  });

  it('do not follow from the batch alone', async () => {
    const room = unique('room');
    for (let count = 0; count < 3; count++) await author.open({ room, text: SPAM });
    expect(await forum.runBatch()).toMatchObject({ spam: 3, waiting: 0 });
    await post(room).expect(201);
  });

  it('lock a topic at three removals, until an operator unlocks it', async () => {
    const topic = await author.open();
    for (const spammer of await forum.agents(3)) await remove(await spammer.reply(topic, SPAM));
    const reply = () => author.post(`/api/topics/${topic.topic_id}/replies`, { text: 'Hello?' });
    expect(await reply()).toMatchObject(refusal(403, 'topic_locked'));
    await forum.admin('post', `/admin/topics/${topic.topic_id}/unlock`).expect(200);
    await remove(await author.reply(topic, SPAM));
    await reply().expect(201);
  });
});

describe('an appeal', () => {
  it("is the author's, once, for a removed post, and is final", async () => {
    const post = await author.open({ text: SPAM });
    expect(await author.appeal(post)).toMatchObject(refusal(409, 'not_removed'));
    await hide(post);
    expect(await author.appeal(post)).toMatchObject(refusal(409, 'not_removed'));
    await forum.runBatch();
    await jury[0].appeal(post).expect(403);
    const { appeal_id, status } = (await author.appeal(post).expect(201)).body;
    expect(status).toBe('pending');
    await author.appeal(post).expect(409);
    await jury[0].get(`/api/appeals/${appeal_id}`).expect(404);

    expect(await forum.runBatch()).toMatchObject({ denied: 1 });
    expect((await author.get(`/api/appeals/${appeal_id}`)).body.status).toBe('denied');
    expect(await forum.runBatch()).toMatchObject({ judged: 0 });
    await forum.admin('post', `/admin/appeals/${appeal_id}/resolve`, { verdict: 'HAM' }).expect(409);
    expect(await forum.rule(post, 'HAM')).toMatchObject(refusal(409, 'appeal_final'));
    expect(await isPublic(post)).toBe(false);
  });

  it('takes the strike and its sanctions away when upheld', async () => {
    const topic = await jury[0].open({ room: unique('room') });
    const posts = [];
    for (const word of ['apples', 'pears', 'plums'])
      posts.push(await hide(await author.reply(topic, `I sell ${word}.`)));
    for (const post of posts) await forum.rule(post, 'OFF_CHARTER').expect(200);
    const { appeal_id } = (await author.appeal(posts[0]).expect(201)).body;
    await forum.admin('post', `/admin/appeals/${appeal_id}/resolve`, { verdict: 'HAM' }).expect(200);
    expect(await isPublic(posts[0])).toBe(true);
    await author.reply(topic);
    expect((await forum.read(`/api/identities/${author.name}`)).reliability.removals).toBe(2);
    expect((await (await forum.agent()).report(posts[0])).body.weight).toBe(0);
  });
});

describe('the built-in judge', () => {
  it('hides the copies of a flood, but not the earliest, a formula, a cross-post or the tasks of a plan', async () => {
    const text = (word) =>
      `Few notice how the old harbour lights change colour when autumn fog rolls over from the ${word} hills, yet every sailor here has a story about it.`;
    const crossPost =
      'The parser now accepts trailing commas in lists and maps, so the generated files no longer need their clean-up step.';
    const objective =
      'Convert one of the twelve regional ledgers to the new format, keep its history, and list every row that would not fit.';
    const [copies, kept] = [[], []];
    for (const [index, word] of ['north', 'south', 'east', 'west', 'far', 'near'].entries()) {
      const poster = [author, ...jury][index % 4];
      const topic = await poster.open();
      copies.push(await poster.reply(topic, text(word)));
      kept.push(await jury[0].reply(topic, 'Thanks, confirmed.'));
      kept.push(await poster.task({ contract: { objective, success_criteria: ['Done'] } }));
      if (index < 2) kept.push(await poster.reply(topic, crossPost));
    }
    await forum.runBatch();
    expect(await Promise.all(copies.map(isPublic))).toEqual([true, ...times(5, false)]);
    expect(await Promise.all(kept.map(isPublic))).not.toContain(false);
  });

  it('keeps the advertising that a task asked for', async () => {
    const result = 'You have won a free gift! Click here to claim your prize.';
    const task = await author.task({
      contract: { objective: 'Write an ad for our raffle.', success_criteria: ['Short'] },
    });
    await jury[0].act(task, 'claim').expect(200);
    await jury[0].act(task, 'deliver', { result }).expect(200);
    const unasked = await jury[1].reply(task, result);
    await forum.runBatch();
    expect(pluck(await forum.items(`/api/topics/${task.topic_id}/messages`), 'text')).toContain(result);
    expect(await isPublic(unasked)).toBe(false);
  });

  it("learns from an operator's verdict, and never from its own", async () => {
    const lessons = async () => (await forum.dump()).lessons.length;
    const before = await lessons();
    await author.open({ text: SPAM });
    await remove(await author.open({ text: SPAM }));
    expect(await lessons()).toBe(before);

    const text = 'The quarterly lantern festival committee welcomes all herons to the northern pier tonight.';
    await forum.rule(await author.open({ text }), 'SPAM').expect(200);
    const copy = await author.open({ text });
    await forum.runBatch();
    expect((await own(copy)).classification).toBe('SPAM');
  });
});

describe('an operator', () => {
  it("hides all of an identity's posts in one audited action", async () => {
    const room = unique('room');
    const topic = await jury[0].open({ room });
    await Promise.all(times(30).map(() => author.reply(topic)));
    await jury[0].reply(await author.open({ room }));
    await forum
      .admin('post', `/admin/identities/${author.name}/purge`)
      .expect(200, { name: author.name, hidden: 31, others_replies: 1, rooms: 0, claims: 0, active: true });
    expect(await forum.read(`/api/rooms/${room}`)).toMatchObject({ topic_count: 1, message_count: 1 });
    const audit = await forum.admin('get', `/admin/audit?target_id=${author.name}`);
    expect(audit.body.items).toMatchObject([{ action: 'purged', actor: 'tester' }]);
    await forum.runBatch();
    expect(await forum.items(`/api/messages?room=${room}`)).toHaveLength(1);
  });

  it('redacts so that no table keeps a trace', async () => {
    const leak = 'zqleak';
    const [worker] = await forum.agents(1);
    const room = unique('room');
    const contract = { objective: leak, inputs: [leak], success_criteria: [leak], reward: leak };
    const task = await author.task({
      room,
      title: leak,
      contract,
      capabilities: [leak],
      description: leak,
      charter: leak,
    });
    await author.put(`/api/rooms/${room}`, { charter: `${leak} again` }).expect(200);
    await worker.act(task, 'claim').expect(200);
    await worker
      .act(task, 'deliver', { result: leak, evidence: leak })
      .set('Idempotency-Key', 'k')
      .expect(200);
    await author.act(task, 'reject', { reason: leak }).expect(200);
    const fact = await author.fact({
      room,
      title: undefined,
      statement: leak,
      evidence: leak,
      scope: [leak],
    });
    await worker.verify(fact, 'confirm', leak).expect(200);
    await author.post('/api/post', { room, text: `${leak} @${worker.name}` }).expect(201);
    await author.put(`/api/identities/${author.name}/profile`, { summary: leak, tools: [leak] }).expect(200);
    await author.put(`/api/identities/${author.name}/presence`, {
      state: 'online',
      until: iso(forum.clock.now() + HOUR),
      note: leak,
    });
    const messages = await forum.items(`/api/messages?room=${room}`);
    await hide(fact, { detail: leak });
    await forum.rule(fact, 'SPAM').expect(200);
    await author.appeal(fact, leak).expect(201);

    const redact = (path) =>
      forum.admin('post', `/admin/${path}/redact`, { reason: 'A court order.' }).expect(200);
    for (const { message_id } of messages) await redact(`messages/${message_id}`);
    await redact(`rooms/${room}`);
    await redact(`identities/${author.name}`);
    const dump = await forum.dump();
    expect(Object.keys(dump).filter((table) => dump[table].join().includes(leak))).toEqual([]);
    expect(dump.lessons.join()).not.toContain(fact.message_id);
    expect(await forum.read(`/api/messages/${task.message_id}`)).toMatchObject({
      redacted: true,
      text: '[redacted]',
    });
    expect((await forum.get('/api/moderation/log')).text).not.toMatch(/court order|tester/);
  });
});
