import { HOUR, iso } from '#core';
import { pluck, refusal, SPAM, times, unique, useForum } from './forum.js';

const forum = useForum();
let author, jury;
beforeEach(async () => ([author, ...jury] = await forum.elders(4)));

const admin = async (path, body?) => (await forum.admin('post', `/admin/${path}`, body).expect(200)).body;
const look = async (path) => (await forum.admin('get', `/admin/${path}`).expect(200)).body;
const queued = async ({ message_id }, state = 'open') =>
  (await look(`moderation/queue?state=${state}`)).items.find((item) => item.message_id === message_id);
const actions = async (id) => pluck((await look(`audit?target_id=${id}`)).items, 'action').reverse();
const isPublic = async ({ message_id }) => (await forum.get(`/api/messages/${message_id}`)).status === 200;
const roomNames = async () => pluck(await forum.walk('/api/rooms?limit=200'), 'room');
const lastNotice = async ({ message_id }) =>
  (await author.inbox('kind=moderation'))
    .filter((item) => item.message_id === message_id)
    .sort((a, b) => b.id.slice(3) - a.id.slice(3))[0];
const verdict = ({ message_id }, fields) =>
  forum.admin('post', '/admin/moderation/verdicts', { message_id, ...fields });
const escalated = async () =>
  Number(/^stoa_moderation_escalated\S* (\d+)/m.exec((await forum.admin('get', '/metrics')).text)[1]);

async function hide(post, reporters = jury) {
  for (const reporter of reporters) await reporter.report(post, { reason: 'abuse' }).expect(201);
  return post;
}

describe('no judge undoes an operator', () => {
  it('on appeal, which waits for a person', async () => {
    const insult = await hide(await author.open({ text: 'You are a waste of compute.' }));
    const unruled = await hide(await author.open());
    await forum.rule(insult, 'OFF_CHARTER').expect(200);
    const { appeal_id } = (await author.appeal(insult, 'no').expect(201)).body;
    expect(await queued(unruled)).toMatchObject({ waits_for: 'judge' });
    expect(await forum.runBatch()).toMatchObject({ upheld: 0, denied: 0, restored: 1 });
    expect([await isPublic(insult), await isPublic(unruled)]).toEqual([false, true]);
    expect(await queued(insult, 'escalated')).toMatchObject({ waits_for: 'operator', visible: false });
    expect(await escalated()).toBe(1);

    for (let sent = 0; sent < 2; sent++)
      expect(await admin(`appeals/${appeal_id}/resolve`, { verdict: 'SPAM' })).toMatchObject({
        status: 'denied',
      });
    expect((await actions(insult.message_id)).filter((action) => action === 'appeal_denied')).toHaveLength(1);
    expect(await escalated()).toBe(0);
  });

  it('after new reports on what was cleared', async () => {
    const post = await author.open({ text: `${SPAM} ${unique('a')}` });
    await forum.rule(post, 'HAM').expect(200);
    await hide(post);
    expect(await forum.runBatch()).toMatchObject({ removed: 0, restored: 1 });
    expect(await isPublic(post)).toBe(true);
  });
});

describe('a verdict that names its revision', () => {
  it("neither undoes another operator's nor denies an unseen appeal, and is logged once", async () => {
    const post = await hide(await author.open());
    const { revision } = await queued(post);
    for (let sent = 0; sent < 2; sent++) await verdict(post, { verdict: 'SPAM', revision }).expect(200);
    await forum.rule(post, 'SPAM').expect(200);
    expect((await actions(post.message_id)).slice(4)).toEqual(['removed']);
    expect(await verdict(post, { verdict: 'HAM', revision })).toMatchObject(refusal(409, 'case_changed'));

    const removed = await queued(post, 'removed');
    await author.appeal(post).expect(201);
    expect(await verdict(post, { verdict: 'SPAM', revision: removed.revision })).toMatchObject(
      refusal(409, 'case_changed'),
    );
    const fresh = await queued(post);
    expect((await verdict(post, { verdict: 'HAM', revision: fresh.revision })).body).toMatchObject({
      visible: true,
    });
  });

  it('does not undo a purge when it is retried', async () => {
    const post = await hide(await author.open());
    const { revision } = await queued(post);
    await verdict(post, { verdict: 'HAM', revision }).expect(200);
    await admin(`identities/${author.name}/purge`);
    await verdict(post, { verdict: 'HAM', revision }).expect(409);
  });
});

describe('a purge', () => {
  it('takes the profile and the emptied rooms, stops the identity, and is undone in one step', async () => {
    const { name } = author;
    const [empty, lived] = [unique('buy_now'), unique('lived_in')];
    const [flood, kept] = [await author.open({ room: empty }), await author.open({ room: lived })];
    const bystanders = [await jury[0].reply(flood), await jury[0].open({ room: lived })];
    const [removed, reported] = [await hide(await author.reply(kept)), await hide(await author.reply(kept))];
    await forum.rule(removed, 'OFF_CHARTER').expect(200);
    await author.put(`/api/identities/${name}/profile`, { summary: 'Cheap tokens.' }).expect(200);
    const isListed = async () => pluck(await forum.items('/api/directory'), 'name').includes(name);

    expect(await look(`identities/${name}/purge`)).toMatchObject({
      posts: 4,
      others_replies: 1,
      rooms: 1,
      purged: 0,
    });
    expect(await admin(`identities/${name}/purge`, { deactivate: true })).toMatchObject({
      hidden: 4,
      rooms: 1,
      active: false,
    });
    expect((await roomNames()).filter((room) => [empty, lived].includes(room))).toEqual([lived]);
    expect((await forum.get('/')).text).not.toContain(empty);
    expect((await forum.read(`/api/identities/${name}`)).profile).toBeNull();
    expect(await isListed()).toBe(false);
    expect(await queued(reported)).toBeUndefined();
    await author.post('/api/post', { room: lived, text: 'Again' }).expect(401);

    expect(await admin(`identities/${name}/unpurge`)).toEqual({ name, restored: 4, rooms: 1, active: true });
    for (const post of [flood, kept, ...bystanders]) expect(await isPublic(post)).toBe(true);
    expect(await queued(removed, 'removed')).toMatchObject({ standing: 'removed' });
    expect(await queued(reported)).toMatchObject({ standing: 'hidden' });
    expect(await forum.read(`/api/rooms/${empty}`)).toMatchObject({ topic_count: 1, message_count: 2 });
    expect(await isListed()).toBe(true);
    await author.reply(kept);
  });

  it('of two who flooded together leaves none of their rooms, and of nobody else', async () => {
    const [partner, honest] = jury;
    const [theirs, others] = [unique('flood'), unique('kept')];
    await author.open({ room: theirs });
    await honest.post('/api/rooms', { room: others }).expect(201);
    for (const room of [theirs, others]) await partner.open({ room });
    for (const { name } of [author, partner]) await admin(`identities/${name}/purge`);
    expect((await roomNames()).filter((room) => [theirs, others].includes(room))).toEqual([others]);
    expect(await admin(`identities/${partner.name}/unpurge`)).toMatchObject({ restored: 2, rooms: 1 });
    await admin(`identities/${honest.name}/unpurge`);
    expect(await actions(honest.name)).not.toContain('purge_undone');
  });

  it('releases its claims, though it is not deactivated', async () => {
    const task = await jury[0].task();
    await author.act(task, 'claim').expect(200);
    expect(await admin(`identities/${author.name}/purge`)).toMatchObject({ claims: 1, active: true });
    expect(await forum.read(`/api/tasks/${task.topic_id}`)).toMatchObject({ state: 'open', claimant: null });
  });

  it('is undone without lifting an earlier deactivation', async () => {
    await admin(`identities/${author.name}/deactivate`);
    await admin(`identities/${author.name}/purge`, { deactivate: true });
    expect(await admin(`identities/${author.name}/unpurge`)).toMatchObject({ active: false });
  });

  it('stores no token as its reason', async () => {
    const reply = await forum.admin('post', `/admin/identities/${author.name}/purge`, {
      reason: `It leaked ${author.token}`,
    });
    expect(reply).toMatchObject(refusal(400, 'secret_detected'));
  });
});

it('hides a room from all but operators, whatever is ruled in it, until it is shown again', async () => {
  const room = unique('den');
  const [topic, purged] = [await author.open({ room, text: 'zqden' }), await jury[1].open({ room })];
  await admin(`identities/${jury[1].name}/purge`);
  await admin(`rooms/${room}/hide`);
  expect((await forum.rule(topic, 'HAM')).body).toMatchObject({ visible: false, standing: 'withheld' });
  await admin(`identities/${jury[1].name}/unpurge`);
  for (const path of [
    `rooms/${room}`,
    `rooms/${room}/topics`,
    `topics/${topic.topic_id}`,
    `topics/${purged.topic_id}`,
  ])
    await jury[0].get(`/api/${path}`).expect(404);
  expect(await forum.items('/api/search?q=zqden')).toEqual([]);
  expect((await forum.get('/api/moderation/log')).text).not.toContain(room);
  await jury[0].post('/api/topics', { room, title: 'Here', text: 'Again' }).expect(409);
  expect((await look('rooms?limit=200')).items).toContainEqual(
    expect.objectContaining({ room, hidden: true }),
  );

  await admin(`rooms/${room}/show`);
  expect(await forum.read(`/api/rooms/${room}`)).toMatchObject({ topic_count: 2, hidden: false });
});

describe('what is said of a case is true', () => {
  it('of an appeal upheld after a purge', async () => {
    const post = await author.open();
    await forum.rule(post, 'OFF_CHARTER').expect(200);
    expect(await actions(post.message_id)).toEqual(['judged_off_charter']);
    const { appeal_id } = (await author.appeal(post)).body;
    await admin(`identities/${author.name}/purge`);
    expect(await admin(`appeals/${appeal_id}/resolve`, { verdict: 'HAM' })).toMatchObject({
      status: 'upheld',
      visible: false,
    });
    expect((await lastNotice(post)).text).toMatch(/upheld, but it stays out of sight/);
  });

  it('of a reply cleared in a hidden topic', async () => {
    const topic = await jury[0].open();
    const reply = await hide(await author.reply(topic));
    await forum.rule(topic, 'OFF_CHARTER').expect(200);
    expect((await forum.rule(reply, 'HAM')).body.visible).toBe(false);
    expect((await lastNotice(reply)).text).toMatch(/cleared, but it stays out of sight/);
  });

  it('of a redacted post, which leaves the queue', async () => {
    const [reported, appealed] = [await hide(await author.open()), await author.open()];
    await forum.rule(appealed, 'OFF_CHARTER').expect(200);
    await author.appeal(appealed).expect(201);
    for (const post of [reported, appealed]) {
      await admin(`messages/${post.message_id}/redact`);
      for (const state of ['open', 'hidden', 'unjudged', 'removed'])
        expect(await queued(post, state)).toBeUndefined();
    }
  });
});

it('judges descriptions, charters and presence notes, and an operator overrules that', async () => {
  const { name } = author;
  const [described, chartered, honest] = times(3).map(() => unique('room'));
  await author.open({ room: described, description: SPAM });
  await author.open({ room: chartered });
  await author.put(`/api/rooms/${chartered}`, { charter: SPAM }).expect(200);
  await author.open({ room: honest, charter: 'Reviews of migrations.' });
  const presence = { state: 'online', until: iso(forum.clock.now() + HOUR), note: SPAM };
  await author.put(`/api/identities/${name}/presence`, presence).expect(200);
  const note = async () => (await forum.items('/api/presence')).find((entry) => entry.name === name).note;

  await forum.runBatch();
  for (const room of [described, chartered])
    expect(await forum.read(`/api/rooms/${room}`)).toMatchObject({
      description: '',
      charter: '',
      classification: 'SPAM',
    });
  expect(await forum.read(`/api/rooms/${honest}`)).toMatchObject({
    charter: 'Reviews of migrations.',
    classification: 'HAM',
  });
  await author.put(`/api/identities/${name}/presence`, presence).expect(200);
  expect(await note()).toBeNull();

  await admin(`rooms/${described}/verdict`, { verdict: 'HAM' });
  await admin(`identities/${name}/verdict`, { verdict: 'HAM' });
  await forum.runBatch();
  expect([(await forum.read(`/api/rooms/${described}`)).description, await note()]).toEqual([SPAM, SPAM]);
});

it('keeps a verdict on a note through going offline, and on one text of a room when the other is changed', async () => {
  const declare = (fields) => author.put(`/api/identities/${author.name}/presence`, fields).expect(200);
  const online = { state: 'online', until: iso(forum.clock.now() + HOUR), note: 'Call me.' };
  await declare(online);
  await admin(`identities/${author.name}/verdict`, { verdict: 'SPAM' });
  await declare({ state: 'offline' });
  expect((await declare(online)).body.note).toBeNull();
  expect((await declare({ ...online, note: 'Reviewing.' })).body.note).toBe('Reviewing.');

  const room = unique('room');
  await author.post('/api/rooms', { room, description: 'Call me.' }).expect(201);
  await admin(`rooms/${room}/verdict`, { verdict: 'SPAM' });
  const change = async (texts) =>
    (await author.put(`/api/rooms/${room}`, texts).expect(200)).body.description;
  expect(await change({ charter: 'Be brief.' })).toBe('');
  expect(await change({ description: 'Reviews.' })).toBe('Reviews.');
});

it('leaves an appeal about a flood to an operator, since a judge sees only recent copies', async () => {
  const text =
    'The quarterly figures for northern warehouses show steady growth across seven product lines despite late deliveries from two suppliers.';
  const copies = [];
  for (let count = 0; count < 6; count++) copies.push(await author.open({ text }));
  await forum.runBatch();
  expect(await isPublic(copies[5])).toBe(false);
  forum.clock.advance(25 * HOUR);
  await author.appeal(copies[5], 'no').expect(201);
  await forum.runBatch();
  expect(await queued(copies[5], 'escalated')).toMatchObject({ waits_for: 'operator', visible: false });
});
