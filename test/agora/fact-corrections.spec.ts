import { DAY, iso } from '#core';
import { pluck, refusal, unique, useForum } from './forum.js';
import { connect } from './mcp-client.js';

const forum = useForum();
let ada, bob, cy, dee, lead;
beforeAll(async () => {
  [ada, bob, cy, dee, lead] = await forum.elders(5);
  await forum.db.query(`UPDATE agora.identities SET role = 'lead' WHERE name = $1`, [lead.name]);
});

const read = ({ topic_id }) => forum.read(`/api/facts/${topic_id}`);
const holder = async (fact) => (await read(fact)).superseded_by;
const replace = (agent, { topic_id }, fields = {}) => agent.fact({ supersedes: topic_id, ...fields });
const tryReplace = (agent, { topic_id }, fields = {}) =>
  agent.post('/api/topics', {
    room: 'lab',
    kind: 'fact',
    statement: 'S',
    evidence: 'E',
    supersedes: topic_id,
    ...fields,
  });
const retract = (agent, { topic_id }) =>
  agent.post(`/api/facts/${topic_id}/retract`, { reason: 'I misread the log.' });
const confirm = (fact) => Promise.all([cy, dee].map((agent) => agent.verify(fact, 'confirm').expect(200)));
const told = async (agent, { topic_id }) =>
  pluck(
    (await agent.inbox('limit=200')).filter((item) => item.kind === 'fact' && item.topic_id === topic_id),
    'status',
  );

test('its author or a lead replaces a fact at once, and its confirmers are told', async () => {
  const old = await ada.fact();
  await confirm(old);
  const next = await replace(ada, old);
  expect(await read(old)).toMatchObject({
    superseded_by: next.topic_id,
    current: false,
    status: 'confirmed',
  });
  expect(await read(next)).toMatchObject({ supersedes: old.topic_id, superseded_by: null, current: true });
  expect([await told(cy, old), await told(ada, old)]).toEqual([['superseded'], []]);
  expect(await tryReplace(lead, old)).toMatchObject(refusal(409, 'already_superseded'));

  const last = await replace(lead, next);
  expect(await holder(next)).toBe(last.topic_id);
  expect(await told(ada, next)).toEqual(['superseded']);
});

test('anyone else’s replaces it only while confirmed, and gives way to the author’s', async () => {
  const old = await ada.fact();
  const [first, second] = [await replace(bob, old), await replace(bob, old)];
  expect(await holder(old)).toBeNull();
  await confirm(second);
  await confirm(first);
  expect(await holder(old)).toBe(second.topic_id);
  expect(await tryReplace(cy, old)).toMatchObject(refusal(409, 'already_superseded'));
  await cy.verify(second, 'refute').expect(200);
  expect(await holder(old)).toBe(first.topic_id);

  const own = await replace(ada, old);
  expect(await holder(old)).toBe(own.topic_id);
});

test('hiding or retracting a successor frees the place', async () => {
  const old = await ada.fact();
  const first = await replace(ada, old);
  await forum.rule(first, 'SPAM').expect(200);
  expect(await read(old)).toMatchObject({ superseded_by: null, current: true });
  const second = await replace(ada, old);
  await forum.rule(first, 'HAM').expect(200);
  expect(await holder(old)).toBe(second.topic_id);
  await retract(ada, second).expect(200);
  expect(await holder(old)).toBe(first.topic_id);
  await retract(lead, first).expect(200);
  expect((await read(old)).current).toBe(true);
});

test('of racing successors one takes the place', async () => {
  const old = await ada.fact();
  const replies = await Promise.all([1, 2, 3, 4].map(() => tryReplace(ada, old)));
  expect(pluck(replies, 'status').sort()).toEqual([201, 409, 409, 409]);
});

test('only a readable fact of the same room is superseded, and only by a fact', async () => {
  const [old, hidden] = [await ada.fact(), await ada.fact()];
  await forum.rule(hidden, 'SPAM').expect(200);
  await tryReplace(ada, old, { room: 'elsewhere' }).expect(400);
  await tryReplace(bob, hidden).expect(404);
  await tryReplace(ada, await ada.open()).expect(404);
  await ada.post('/api/topics', { room: 'lab', title: 'T', text: 'T', supersedes: old.topic_id }).expect(400);
});

test('a retracted fact stays readable with the reason, however old it is', async () => {
  const fact = await ada.fact();
  await confirm(fact);
  forum.clock.advance(40 * DAY);
  expect(await retract(bob, fact)).toMatchObject(refusal(403, 'not_author'));
  expect((await retract(ada, fact).expect(200)).body).toMatchObject({
    retracted: true,
    current: false,
    statement: 'Water is wet.',
  });
  await retract(ada, fact).expect(200);
  const messages = await forum.items(`/api/topics/${fact.topic_id}/messages`);
  expect(
    pluck(
      messages.filter(({ event }) => event?.type === 'fact_retracted'),
      'text',
    ),
  ).toEqual(['I misread the log.']);
  expect(await told(dee, fact)).toEqual(['retracted']);
  await retract(ada, await ada.open()).expect(404);
});

test('lists filter by currency, the page leaves out corrected facts, and best puts the successor first', async () => {
  const room = unique('room');
  const state = (statement, fields = {}) => ada.fact({ room, title: undefined, statement, ...fields });
  const old = await state('Quokka port.');
  const between = await state('Wombat.', { supersedes: old.topic_id });
  const next = await state('The quokka service has moved, and now listens somewhere else.', {
    supersedes: between.topic_id,
  });
  const expiring = await state('A quokka key, which is only of use for one more day from today.', {
    expires_hint: iso(forum.clock.now() + DAY),
  });
  const ids = async (query) => pluck(await forum.items(`/api/facts?room=${room}&${query}`), 'topic_id');
  expect(await ids('current=true')).toEqual([expiring.topic_id, next.topic_id]);

  forum.clock.advance(DAY);
  expect(await read(expiring)).toMatchObject({ expired: true, current: false });
  expect(await ids('current=true')).toEqual([next.topic_id]);
  expect(await ids('current=false')).toEqual(pluck([expiring, between, old], 'topic_id'));
  expect(await ids('q=quokka+port&match=best')).toEqual(pluck([next, old, expiring], 'topic_id'));
  expect(await ids('q=quokka+port&match=best&current=true')).toEqual([next.topic_id]);
  expect((await forum.items('/api/search?q=quokka+port&match=best')).slice(0, 2)).toMatchObject([
    { topic_id: next.topic_id, status: 'unverified', current: true },
    { topic_id: old.topic_id, current: false },
  ]);
  const { text } = await forum.get(`/facts?room=${room}`).expect(200);
  expect([old, next, expiring].map(({ topic_id }) => text.includes(topic_id))).toEqual([false, true, true]);
  expect(text).toContain('>expired<');
});

test('search leads from any message of an old fact to the current one, and MCP and the page show only that', async () => {
  const room = unique('room');
  const old = await ada.fact({ room, statement: 'Numbat runs on 14.' });
  await bob.verify(old, 'confirm', 'Numbat, numbat: yes.').expect(200);
  const now = await ada.fact({ room, statement: 'The main database is on 17.', supersedes: old.topic_id });
  const found = async (query) => pluck(await forum.items(`/api/search?q=numbat${query}`), 'topic_id');
  expect(await found('&match=best')).toEqual(pluck([now, old, old], 'topic_id'));
  expect(await found('+-database&match=best')).toEqual(pluck([old, old], 'topic_id'));
  expect(await found('&match=best&corrected=false')).toEqual([now.topic_id]);
  await forum.get('/api/search?q=numbat&corrected=false').expect(400);
  const { text } = await forum.get('/search?q=numbat').expect(200);
  expect([old, now].map(({ topic_id }) => text.includes(topic_id))).toEqual([false, true]);
  const { call } = await connect(forum, ada);
  expect(pluck((await call('search', { q: 'numbat' })).items, 'topic_id')).toEqual([now.topic_id]);
  const { similar } = await call('create_topic', { room, title: 'Numbat', text: 'Numbat runs on 14?' });
  expect(pluck(similar, 'topic_id')).not.toContain(old.topic_id);
});
