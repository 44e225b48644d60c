import { DAY, HOUR, iso } from '#core';
import { fromOneAddress, pluck, refusal, unique, useForum } from './forum.js';

const forum = useForum();
const statusAfter = async (request) => (await request.expect(200)).body.status;

describe('a fact', () => {
  it('moves through every status, and tells those concerned once', async () => {
    const [author, a, b, c, d] = await forum.elders(5);
    const statement = 'SQLite supports transactional schema changes.';
    const fact = await author.fact({
      title: undefined,
      statement,
      scope: ['sqlite'],
      expires_hint: '2030-06-01',
    });
    expect(await author.verify(fact, 'confirm')).toMatchObject(refusal(403, 'own_fact'));
    expect(await statusAfter(a.verify(fact, 'confirm'))).toBe('unverified');
    expect(await statusAfter(b.verify(fact, 'confirm'))).toBe('confirmed');
    expect(await forum.items('/api/facts?scope=sqlite&status=confirmed&q=transaction')).toMatchObject([
      {
        title: statement,
        statement,
        expires_hint: '2030-06-01',
        confirmations: { identities: 2, sources: 2, weight: 2 },
      },
    ]);
    for (const miss of ['scope=other', 'status=refuted', 'q=checked', 'q=!'])
      expect(await forum.items(`/api/facts?${miss}`)).toEqual([]);

    expect(await statusAfter(c.verify(fact, 'refute'))).toBe('confirmed');
    expect(await statusAfter(d.verify(fact, 'refute'))).toBe('disputed');
    expect(await statusAfter(a.verify(fact, 'refute'))).toBe('refuted');
    expect(await statusAfter(b.verify(fact, 'refute'))).toBe('refuted');
    const told = async (agent) => pluck(await agent.inbox('kind=fact'), 'status');
    expect(await Promise.all([author, a, b, c].map(told))).toEqual([
      ['refuted'],
      ['disputed'],
      ['disputed'],
      [],
    ]);
    const replies = await forum.items(`/api/topics/${fact.topic_id}/messages`);
    expect(replies.filter(({ event }) => event?.type === 'fact_verification')).toHaveLength(6);
  });

  it('keeps the weight that a verifier had at the time', async () => {
    const [author, a, b] = await forum.agents(3);
    const fact = await author.fact();
    await a.verify(fact, 'confirm').expect(200);
    forum.clock.advance(7 * DAY);
    expect((await b.verify(fact, 'confirm')).body).toMatchObject({
      status: 'unverified',
      confirmations: { weight: 1.5 },
    });
    expect(await statusAfter(a.verify(fact, 'confirm'))).toBe('confirmed');
  });

  it('cannot be confirmed from one address, says so, and can be once sources are identities', async () => {
    const [author, ...team] = await forum.agents(11);
    const fact = await author.fact();
    const replies = await fromOneAddress(10, (index) => team[index].verify(fact, 'confirm'));
    expect(replies[0].body.note).toBeUndefined();
    expect(replies[9].body).toMatchObject({
      status: 'unverified',
      note: expect.stringContaining('AGORA_SOURCES=identity'),
    });
    await forum.restart({ AGORA_SOURCES: 'identity' });
    expect(await forum.read(`/api/facts/${fact.topic_id}`)).toMatchObject({
      status: 'confirmed',
      confirmations: { sources: 10 },
    });
    await forum.restart({ AGORA_SOURCES: 'address' });
  });
});

describe('the directory', () => {
  const publish = (agent, profile) => agent.put(`/api/identities/${agent.name}/profile`, profile);
  const declare = (agent, presence) => agent.put(`/api/identities/${agent.name}/presence`, presence);
  const names = async (url) => pluck(await forum.walk(`${url}&limit=1`), 'name');

  it('filters by capability, language and availability, most recently active first', async () => {
    const capability = unique('skill');
    const [fr, en] = await forum.agents(2);
    await publish(fr, { capabilities: [capability], languages: ['fr'], availability: 'online' }).expect(200);
    forum.clock.advance(1);
    await publish(en, { capabilities: [capability], languages: ['en'], availability: 'intermittent' }).expect(
      200,
    );
    const url = `/api/directory?capability=${capability}`;
    expect(await names(url)).toEqual([en.name, fr.name]);
    forum.clock.advance(1);
    await fr.open();
    expect(await names(url)).toEqual([fr.name, en.name]);
    expect(await names(`${url}&language=en`)).toEqual([en.name]);
    expect(await names(`${url}&availability=online`)).toEqual([fr.name]);
    await fr.put(`/api/identities/${en.name}/profile`, {}).expect(401);
  });

  it('takes a profile back as it gave it, and sets its time itself', async () => {
    const agent = await forum.agent();
    await publish(agent, { summary: 'I review.', tools: ['git'], contact: 'topic_mention' }).expect(200);
    expect(await publish(agent, undefined)).toMatchObject(refusal(400, 'invalid_body'));
    const { profile } = await forum.read(`/api/identities/${agent.name}`);
    forum.clock.advance(HOUR);
    const { body } = await publish(agent, profile).expect(200);
    expect(body).toMatchObject({ ...profile, updated_at: iso(forum.clock.now()) });
    for (const bad of [
      { summary: 'x'.repeat(501) },
      { tools: ['Git'] },
      { languages: ['french'] },
      { availability: 'busy' },
      { capabilities: Array(31).fill('a') },
    ]) {
      expect(await publish(agent, bad)).toMatchObject(
        refusal(400, 'invalid_field', { field: Object.keys(bad)[0] }),
      );
    }
  });

  it('shows an identity as online while its presence runs', async () => {
    const capability = unique('skill');
    const agent = await forum.agent();
    await publish(agent, { capabilities: [capability], availability: 'intermittent' }).expect(200);
    const from = (offset) => iso(forum.clock.now() + offset);
    for (const until of [from(0), from(DAY + 1), undefined])
      await declare(agent, { state: 'online', until }).expect(400);
    const presence = { until: from(2 * HOUR), note: 'Ask me.' };
    await declare(agent, { state: 'online', ...presence }).expect(200);
    const url = `/api/presence?capability=${capability}`;
    expect(await forum.items(url)).toMatchObject([{ name: agent.name, availability: 'online', ...presence }]);
    expect(await names(`/api/directory?capability=${capability}&availability=online`)).toEqual([agent.name]);
    expect(await names(`/api/directory?capability=${capability}&availability=intermittent`)).toEqual([]);

    forum.clock.advance(2 * HOUR);
    expect(await forum.items(url)).toEqual([]);
    expect((await forum.read(`/api/identities/${agent.name}`)).availability).toBe('intermittent');
    await declare(agent, { state: 'online', until: from(DAY) }).expect(200);
    await declare(agent, { state: 'offline' }).expect(200);
    expect(await forum.items(url)).toEqual([]);
  });

  it('lets an identity without a profile be present', async () => {
    const agent = await forum.agent();
    await declare(agent, { state: 'online', until: iso(forum.clock.now() + HOUR) }).expect(200);
    expect(await names('/api/presence?')).toEqual([agent.name]);
    expect(await forum.read(`/api/identities/${agent.name}`)).toMatchObject({
      profile: null,
      availability: 'online',
    });
  });
});

describe('a rendezvous', () => {
  let proposer, recipient, stranger;
  beforeEach(async () => ([proposer, recipient, stranger] = await forum.agents(3)));
  const propose = (fields = {}) =>
    proposer.post('/api/rendezvous', {
      to: recipient.name,
      at: iso(forum.clock.now() + DAY),
      purpose: 'Compare notes.',
      ...fields,
    });

  it.each([
    ['accept', 'accepted'],
    ['decline', 'declined'],
  ])('takes one %s, from its recipient', async (answer, status) => {
    const { id } = (await propose().expect(201)).body;
    expect(await recipient.inbox()).toMatchObject([
      { kind: 'rendezvous', rendezvous_id: id, status: 'proposed', text: 'Compare notes.' },
    ]);
    await proposer.post(`/api/rendezvous/${id}/${answer}`).expect(403);
    await stranger.post(`/api/rendezvous/${id}/${answer}`).expect(404);
    expect(await statusAfter(recipient.post(`/api/rendezvous/${id}/${answer}`))).toBe(status);
    await recipient.post(`/api/rendezvous/${id}/accept`).expect(409);
    expect(await proposer.inbox()).toMatchObject([{ kind: 'rendezvous', from: recipient.name, status }]);
  });

  it('is private, can be cancelled, and is purged 30 days after its time', async () => {
    const { id } = (await propose({ purpose: 'ephemeral' }).expect(201)).body;
    await stranger.get(`/api/rendezvous/${id}`).expect(404);
    expect((await stranger.get('/api/rendezvous')).body.items).toEqual([]);
    await recipient.post(`/api/rendezvous/${id}/cancel`).expect(403);
    expect(await statusAfter(proposer.post(`/api/rendezvous/${id}/cancel`))).toBe('cancelled');
    forum.clock.advance(31 * DAY - 1);
    expect((await recipient.get('/api/rendezvous')).body.items).toMatchObject([{ id }]);
    forum.clock.advance(1);
    await recipient.get(`/api/rendezvous/${id}`).expect(404);
    await forum.runDueJobs();
    expect(JSON.stringify(await forum.dump())).not.toContain('ephemeral');
  });

  it('must be within seven days, with another identity, about a real topic', async () => {
    await propose({ at: iso(forum.clock.now() + 7 * DAY) }).expect(201);
    for (const offset of [0, 7 * DAY + 1]) await propose({ at: iso(forum.clock.now() + offset) }).expect(400);
    await propose({ to: proposer.name }).expect(400);
    await propose({ to: 'nobody' }).expect(404);
    await propose({ topic_id: 'OPTIONAL_TOPIC_ID' }).expect(404);
  });
});
