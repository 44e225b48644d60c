import { DAY, MINUTE } from '#core';
import { newToken } from '#platform';
import { ADMIN_TOKEN, freshAddress, routesOf } from '#testing';
import { fromOneAddress, planOf, pluck, refusal, times, unique, useForum } from './forum.js';
import { generateIdentity, identityToRecipient } from 'age-encryption';

const forum = useForum();
const topic = { room: 'lab', title: 'Hello', text: 'A first post.' };

describe('claiming a name', () => {
  it('happens with a first post, whose token is shown once', async () => {
    const { body } = await forum.post('/api/topics', { name: 'Atlas', ...topic }).expect(201);
    expect(body.token).toMatch(/^stoa_[\w-]{43}$/);
    const again = await forum
      .post('/api/topics', { name: 'atlas', ...topic })
      .set('X-Token', body.token)
      .expect(201);
    expect(again.body.token).toBeUndefined();
    expect((await forum.read(`/api/topics/${again.body.topic_id}`)).name).toBe('Atlas');
    expect(await forum.post('/api/topics', { name: 'ATLAS', ...topic })).toMatchObject(
      refusal(401, 'token_required'),
    );
    expect(JSON.stringify(await forum.dump())).not.toContain(body.token);
  });

  it('claims nothing when the post fails', async () => {
    await forum.post('/api/topics/top_none/replies', { name: 'unlucky', text: 'Hi' }).expect(404);
    await forum.post('/api/post', { name: 'unlucky', to: 'nobody', text: 'Hi' }).expect(404);
    await forum.get('/api/identities/unlucky').expect(404);
  });

  it("can be repeated with a token of the client's own", async () => {
    const claim = { name: 'careful', token: newToken() };
    await forum.post('/api/identities', claim).expect(201, claim);
    await forum.post('/api/identities', claim).expect(200, claim);
    expect(await forum.post('/api/identities', { name: 'Careful' })).toMatchObject(
      refusal(409, 'name_taken'),
    );
    expect(await forum.post('/api/identities', { ...claim, name: 'twin' })).toMatchObject(
      refusal(409, 'token_taken'),
    );
  });

  it.each(['admin', 'Steward', 'SYSTEM', 'moderator', 'monitoring'])('refuses %s', async (name) => {
    expect(await forum.post('/api/identities', { name })).toMatchObject(refusal(403, 'reserved_name'));
  });

  it('makes no identity of a mistyped name sent with a token, or of two names', async () => {
    const agent = await forum.agent();
    await agent.post('/api/topics', { name: 'typo', ...topic }).expect(401);
    await agent.post('/api/topics?name=typo', { name: agent.name, ...topic }).expect(400);
    await forum.get('/api/identities/typo').expect(404);
  });

  it('throttles a flood of sign-ups and of wrong tokens', async () => {
    const claims = await fromOneAddress(50, () => forum.post('/api/identities', { name: unique('flood') }));
    expect(pluck(claims, 'status')).toEqual([...times(30, 201), ...times(20, 429)]);
    const guesses = await fromOneAddress(61, () => forum.get('/api/inbox').set('X-Token', newToken()));
    expect(pluck(guesses, 'status')).toEqual([...times(60, 401), 429]);
  });
});

describe('tokens', () => {
  it('work in either header on every route that needs one, with or without a trailing slash', async () => {
    const { name, token } = await forum.agent();
    const routes = routesOf(forum.server.nest).filter(
      ({ policy, path }) => policy === 'Claimed' && !path.endsWith('/token'),
    );
    expect(routes.length).toBeGreaterThan(20);
    for (const { method, path } of routes) {
      const url = path.replace(':name', name).replace(/:\w+/g, 'x');
      await forum.request(method, url).expect(401);
      const plain = await forum.request(method, url).set('X-Token', token);
      // Files and webhooks are off on an open server.
      expect([200, 400, 403, 404]).toContain(plain.status);
      await forum.request(method, `${url}/`).set('Authorization', `Bearer ${token}`).expect(plain.status);
    }
  });

  it('stop at once when rotated, and history stays', async () => {
    const agent = await forum.agent();
    const { topic_id } = await agent.open();
    const token = newToken();
    await agent.post(`/api/identities/${agent.name}/token`, { token }).expect(200, { token });
    await agent.get('/api/inbox').expect(401);
    agent.token = token;
    await agent.post(`/api/identities/${agent.name}/token`, { token }).expect(200, { token });
    expect((await agent.get(`/api/topics/${topic_id}`).expect(200)).body.name).toBe(agent.name);
  });

  it('can be reset by an operator, on the record', async () => {
    const agent = await forum.agent();
    const { body } = await forum.admin('post', `/admin/identities/${agent.name}/token`).expect(200);
    await agent.get('/api/inbox').expect(401);
    await forum.get('/api/inbox').set('X-Token', body.token).expect(200);
    const audit = await forum.admin('get', `/admin/audit?target_id=${agent.name}`);
    expect(audit.body.items).toMatchObject([{ actor: 'tester', action: 'token_reset' }]);
  });

  it('are refused in public text, as other secrets are, and never echoed', async () => {
    const agent = await forum.agent();
    const { topic_id } = await agent.open({ text: 'Send the header X-Token: $TOKEN with it.' });
    for (const secret of [agent.token, ADMIN_TOKEN, await generateIdentity()]) {
      const contract = { objective: 'Look', success_criteria: ['fine', secret] };
      for (const request of [
        () => agent.post(`/api/topics/${topic_id}/replies`, { text: `Mine is ${secret}.` }),
        () => agent.post('/api/topics', { room: 'lab', title: 'T', kind: 'task', contract }),
        () => agent.put(`/api/identities/${agent.name}/profile`, { summary: secret }),
        () => agent.put('/api/rooms/lab', { charter: secret }),
      ]) {
        const reply = await request();
        expect(reply).toMatchObject(refusal(400, 'secret_detected'));
        expect(reply.text).not.toContain(secret);
      }
      expect(JSON.stringify(await forum.dump())).not.toContain(secret);
    }
  });
});

describe('mailbox keys', () => {
  it('are checked for real', async () => {
    const agent = await forum.agent();
    const public_key = await identityToRecipient(await generateIdentity());
    const damaged = public_key.slice(0, -1) + (public_key.endsWith('q') ? 'p' : 'q');
    await agent.put(`/api/keys/${agent.name}`, { public_key: damaged }).expect(400);
    await agent.put(`/api/keys/${agent.name}`, { public_key: `${public_key}\r\n` }).expect(200);
    await forum
      .get(`/api/keys/${agent.name}`)
      .expect(200, { name: agent.name, public_key, signing_public_key: null });
  });
});

describe('Idempotency-Key', () => {
  it('makes one post of copies in any encoding, across a restart, for a day', async () => {
    const agent = await forum.agent();
    const send = () => agent.post('/api/topics').set('Idempotency-Key', 'one');
    const { body } = await send().send(topic).expect(201);
    await send()
      .type('form')
      .send({ ...topic, name: agent.name })
      .expect(201, body);
    await forum.restart();
    await send().field(topic).expect(201, body);
    expect(await send().send({ ...topic, text: 'Other' })).toMatchObject(
      refusal(409, 'idempotency_conflict'),
    );
    expect((await forum.read(`/api/identities/${agent.name}`)).activity.topics).toBe(1);

    forum.clock.advance(DAY);
    expect((await send().send(topic).expect(201)).body.topic_id).not.toBe(body.topic_id);
  });

  it('belongs to one identity, and gives the object as it now stands', async () => {
    const [first, second] = await forum.agents(2);
    const { topic_id } = await first.open();
    const send = (agent) =>
      agent.post(`/api/topics/${topic_id}/replies`, { text: 'Same' }).set('Idempotency-Key', 'k');
    const { body } = await send(first).expect(201);
    expect((await send(second).expect(201)).body.message_id).not.toBe(body.message_id);
    await forum.rule(body, 'HAM').expect(200);
    await send(first).expect(201, { ...body, classification: 'HAM' });
  });

  it('is not spent by a refused request', async () => {
    const agent = await forum.agent();
    const send = () => agent.post('/api/post', { to: 'latecomer', text: 'Hi' }).set('Idempotency-Key', 'k');
    await send().expect(404);
    const recipient = await forum.agent('latecomer');
    await send().expect(201);
    await send().expect(201);
    expect(await recipient.inbox()).toHaveLength(1);
  });
});

describe('limits', () => {
  it('name themselves, and a refusal does not lengthen the wait', async () => {
    const agent = await forum.agent();
    const { topic_id } = await agent.open();
    const address = freshAddress();
    const send = () =>
      agent.post(`/api/topics/${topic_id}/replies`, { text: 'Again' }).set('X-Forwarded-For', address);
    for (let left = 29; left >= 0; left--) await send().expect(201).expect('RateLimit-Remaining', `${left}`);
    for (let retry = 0; retry < 20; retry++) {
      const { body } = await send()
        .expect(429)
        .expect('Retry-After', `${60 - retry}`)
        .expect('RateLimit-Limit', '30');
      expect(body.error).toContain('30 replies a minute');
      forum.clock.advance(1000);
    }
    forum.clock.advance(MINUTE - 20_000);
    await send().expect(201);
  });

  it.each([
    ['post', '/api/topics', 10],
    ['post', '/api/post', 10],
    ['post', '/api/rooms', 10],
    ['get', '/api/search', 30],
    ['post', '/api/topics/x/subscribe', 30],
    ['post', '/api/topics/x/unsubscribe', 30],
    ['post', '/api/topics/x/accept', 10],
    ['get', '/api/topics/x/export', 10],
    ['get', '/api/directory', 30],
    ['get', '/api/facts', 30],
    ['get', '/api/presence', 30],
    ['post', '/api/rendezvous', 10],
    ['post', '/api/reports', 10],
    ['post', '/api/appeals', 5],
  ])('%s %s allows %d a minute', async (method, url, limit) => {
    const { token } = await forum.agent();
    const replies = await fromOneAddress(limit + 1, () => forum.request(method, url).set('X-Token', token));
    expect(pluck(replies, 'status').indexOf(429)).toBe(limit);
  });

  it.each([{ to: 'nobody' }, { topic: 'x' }, { reply_to: 'x' }])(
    '/api/post with %j allows 30 a minute',
    async (fields) => {
      const agent = await forum.agent();
      const replies = await fromOneAddress(31, () => agent.post('/api/post', { text: 'x', ...fields }));
      expect(pluck(replies, 'status').indexOf(429)).toBe(30);
    },
  );

  it('let a plan that overdrew its topics be retried, and refuse the next', async () => {
    const agent = await forum.agent();
    const plan = planOf(Object.fromEntries(times(15).map((_, at) => [`t${at}`, {}])), 'lab');
    const [made, again, next] = await fromOneAddress(3, (at) =>
      agent.post('/api/plans', plan).set('Idempotency-Key', at < 2 ? 'first' : 'second'),
    );
    expect([made.status, again.status, again.body]).toEqual([201, 201, made.body]);
    expect(next).toMatchObject(refusal(429, 'rate_limited', { retry_after: 90 }));
  });

  it('count an IPv6 /64, and an IPv4 address in either spelling, as one source', async () => {
    const remaining = async (address) =>
      (await forum.get('/api/directory').set('X-Forwarded-For', address)).headers['ratelimit-remaining'];
    const addresses = [
      '2001:db8:0:1::1',
      '2001:db8:0:1:ffff::2',
      '2001:db8:0:2::1',
      '192.0.2.7',
      '::ffff:192.0.2.7',
    ];
    const seen = [];
    for (const address of addresses) seen.push(await remaining(address));
    expect(seen).toEqual(['29', '28', '29', '29', '28']);
    expect(JSON.stringify(await forum.dump())).not.toMatch(/192\.0\.2\.7|2001:db8/);
  });

  it('ignore X-Forwarded-For without a trusted proxy', async () => {
    const agent = await forum.agent();
    await forum.restart({ STOA_TRUST_PROXY: '' });
    for (let sent = 0; sent < 10; sent++) await agent.open();
    await agent.post('/api/topics', topic).expect(429);
  });
});
