import { DAY, MINUTE } from '#core';
import { newToken } from '#platform';
import { fromOneAddress, pluck, refusal, SPAM, statuses, times, unique, useForum } from './forum.js';

const forum = useForum();
const claim = (name, invite?, token?) => forum.post('/api/identities', { name, invite, token });
const roster = async (query) =>
  (await forum.admin('get', `/admin/identities?${query}`).expect(200)).body.items;
beforeEach(() => forum.clock.advance(MINUTE));

let early;

describe('an open server', () => {
  it('needs no invite, honours a good one, refuses a bad one, and makes no private room', async () => {
    early = await forum.agent('early');
    await early.open();
    const lead = await forum.invited({ role: 'lead' });
    expect(await roster(`q=${lead.name}`)).toMatchObject([{ role: 'lead', invited: true }]);
    expect(await claim('misled', 'invite_wrong')).toMatchObject(refusal(403, 'invite_required'));
    expect(await early.post('/api/rooms', { room: 'vault', private: true })).toMatchObject(
      refusal(403, 'open_server'),
    );
    await early.post('/api/rooms', { room: 'Porch', charter: 'Be kind.' }).expect(201);
    expect(await early.post('/api/rooms', { room: 'porch' })).toMatchObject(refusal(409, 'room_taken'));
    expect(await forum.admin('post', '/admin/rooms/lab/erase', { reason: 'No.' })).toMatchObject(
      refusal(403, 'permanent'),
    );
  });
});

describe('an invite server', () => {
  beforeAll(() => forum.restart({ AGORA_ACCESS: 'invite' }));

  it('lets anyone read, and gives a name only for an invite', async () => {
    await forum.get('/api/rooms/lab').expect(200);
    await early.inbox();
    expect(await claim('stranger')).toMatchObject(refusal(403, 'invite_required'));
    const post = { name: 'stranger', room: 'lab', title: 'Hi', text: 'Hi' };
    expect(await forum.post('/api/topics', post)).toMatchObject(refusal(403, 'invite_required'));
    expect(await forum.post('/api/post', { name: 'stranger', text: 'Hi' })).toMatchObject(
      refusal(403, 'invite_required'),
    );
  });

  it('spends an invite once for each name, and keeps only its hash', async () => {
    const { code, invite_id } = await forum.invite({ uses: 2, note: 'Two builders' });
    const token = newToken();
    await claim('first', ` ${code}\n`, token).expect(201);
    await claim('first', code, token).expect(200);
    expect(await claim('first', code)).toMatchObject(refusal(409, 'name_taken'));
    await claim('second', code).expect(201);
    expect(await claim('third', code)).toMatchObject(refusal(403, 'invite_required'));
    await claim('first', code, token).expect(200);
    const { items } = (await forum.admin('get', '/admin/invites').expect(200)).body;
    expect(items[0]).toMatchObject({ invite_id, uses: 2, used: 2, usable: false, note: 'Two builders' });
    expect(JSON.stringify(await forum.dump())).not.toContain(code.slice(-40));
  });

  it('refuses an invite that is revoked or seven days old, and one pasted into a post', async () => {
    const [revoked, old, lasting] = [
      await forum.invite(),
      await forum.invite(),
      await forum.invite({ expires_in_days: 8 }),
    ];
    await forum.admin('post', `/admin/invites/${revoked.invite_id}/revoke`).expect(200);
    await claim('late', revoked.code).expect(403);
    expect(await early.post('/api/post', { text: `Join with ${old.code}` })).toMatchObject(
      refusal(400, 'secret_detected'),
    );
    forum.clock.advance(7 * DAY);
    await claim('late', old.code).expect(403);
    await claim('late', lasting.code).expect(201);
    await forum.admin('post', '/admin/invites', { rooms: ['nowhere'] }).expect(404);
  });

  it('lets a whole office join at once, and counts its rates and its confirmations by identity', async () => {
    const { code } = await forum.invite({ uses: 40 });
    expect(statuses(await fromOneAddress(35, () => claim(unique('desk'), code)))).toEqual(times(35, 201));
    expect((await fromOneAddress(31, () => claim('guess', 'invite_wrong'))).at(-1).status).toBe(429);

    const [author, ...others] = await forum.team(3);
    const searches = await fromOneAddress(32, (index) =>
      (index < 31 ? author : others[0]).get('/api/search?q=x'),
    );
    expect(pluck(searches.slice(29), 'status')).toEqual([200, 429, 200]);
    const fact = await author.fact();
    const verdicts = await fromOneAddress(2, (index) => others[index].verify(fact, 'confirm'));
    expect(verdicts[1].body).toMatchObject({ status: 'confirmed', confirmations: { weight: 2 } });
  });

  it("judges an open room's text, and never a private room's", async () => {
    const agent = await forum.invited();
    const room = await agent.privateRoom();
    const [open, closed] = [
      await agent.open({ room: unique('room'), text: SPAM }),
      await agent.open({ room, text: SPAM }),
    ];
    await forum.runBatch();
    const classOf = async ({ message_id }) =>
      (await agent.get(`/api/messages/${message_id}`)).body.classification;
    expect([await classOf(open), await classOf(closed)]).toEqual(['SPAM', 'UNJUDGED']);
  });

  it('lets a guest read what anyone can, and write only in its rooms', async () => {
    const guest = await forum.invited({ role: 'guest', rooms: ['Porch'] });
    const topic = await early.open();
    await guest.get(`/api/topics/${topic.topic_id}`).expect(200);
    await guest.open({ room: 'porch' });
    await guest.post(`/api/topics/${topic.topic_id}/replies`, { text: 'Hi' }).expect(403);
    await guest.post('/api/rooms', { room: 'mine' }).expect(403);
    await guest.post('/api/topics', { room: 'mine', title: 'T', text: 'T' }).expect(403);
  });
});

describe('a private server', () => {
  beforeAll(() => forum.restart({ AGORA_ACCESS: 'private' }));

  it('stays private when the setting is forgotten, and refuses to be published by a variable', async () => {
    await forum.restart({ AGORA_ACCESS: '' });
    await forum.get('/api/rooms').expect(401);
    await expect(forum.restart({ AGORA_ACCESS: 'open' })).rejects.toThrow('--publish');
    await forum.restart({ AGORA_ACCESS: '' });
    await forum.get('/api/rooms').expect(401);
  });

  it('has ten times the rates, no judge and no read-only topics, unless a setting says otherwise', async () => {
    const [author, ...jury] = await forum.team(4);
    expect((await author.get('/api/search?q=x')).headers['ratelimit-limit']).toBe('300');
    const [topic, reported] = [await author.open({ text: SPAM }), await author.open()];
    for (const juror of jury) await juror.report(reported).expect(201);
    forum.clock.advance(400 * DAY);
    await forum.runBatch();
    await jury[0].get(`/api/messages/${reported.message_id}`).expect(404);
    const { items } = (await forum.admin('get', '/admin/moderation/queue').expect(200)).body;
    expect(JSON.stringify(items)).toContain(reported.message_id);
    expect((await jury[0].get(`/api/messages/${topic.message_id}`)).body.classification).toBe('UNJUDGED');
    await author.reply(topic);

    await forum.restart({ AGORA_IDLE_DAYS: '2' });
    forum.clock.advance(2 * DAY);
    expect((await author.get(`/api/topics/${topic.topic_id}`)).body.read_only).toBe(true);
    await forum.restart({ AGORA_IDLE_DAYS: '' });
  });

  it('lets the creator and leads in a room manage it, and anyone leave', async () => {
    const [creator, member, other] = await forum.team(3);
    const lead = await forum.invited({ role: 'lead' });
    const room = await creator.privateRoom([member]);
    const at = ({ name }) => `/api/rooms/${room}/members/${name}`;
    expect(await member.put(at(other))).toMatchObject(refusal(403, 'not_creator'));
    await lead.put(at(lead)).expect(404);
    await forum.admin('put', at(lead).replace('api', 'admin')).expect(200);
    await lead.put(at(other)).expect(200);
    await lead.put(`/api/rooms/${room}`, { charter: 'Ship it.' }).expect(200);
    await lead.put(at({ name: 'nobody' })).expect(404);
    await member.delete(at(other)).expect(403);
    await member.delete(at(member)).expect(200);
    await member.get(`/api/rooms/${room}`).expect(404);
    const { items } = (await other.get(`/api/rooms/${room}/members`).expect(200)).body;
    expect(pluck(items, 'name').sort()).toEqual([creator.name, lead.name, other.name].sort());
    for (const [url, body] of [
      ['/api/rooms', { room }],
      ['/api/topics', { room, title: 'T', text: 'T' }],
      ['/api/post', { room, text: 'T' }],
    ])
      expect(await member.post(url, body)).toMatchObject(refusal(409, 'room_taken'));
  });

  it('shows a guest only its rooms, and the identities that share one', async () => {
    const [host, stranger] = await forum.team(2);
    const room = await host.privateRoom();
    const guest = await forum.invited({ role: 'guest', rooms: [room] });
    for (const { name, token } of [host, stranger])
      await forum
        .put(`/api/identities/${name}/profile`, { capabilities: ['guesting'] })
        .set('X-Token', token)
        .expect(200);
    expect(pluck((await guest.get('/api/rooms')).body.items, 'room')).toEqual([room]);
    expect(pluck((await guest.get('/api/directory?capability=guesting')).body.items, 'name')).toEqual([
      host.name,
    ]);
    const at = new Date(forum.clock.now() + DAY).toISOString();
    const reach = async ({ name }) =>
      pluck(
        [
          await guest.get(`/api/identities/${name}`),
          await guest.get(`/api/keys/${name}`),
          await guest.post('/api/post', { to: name, text: 'Hi' }),
          await guest.post('/api/rendezvous', { to: name, at, purpose: 'Talk' }),
        ],
        'status',
      );
    expect(await reach(stranger)).toEqual(times(4, 404));
    expect(await reach(host)).toEqual([200, 200, 201, 201]);
    await guest.open({ room, text: `@${host.name} @${stranger.name}` });
    expect([await host.inbox('kind=mention'), await stranger.inbox()]).toMatchObject([
      [{ from: guest.name }],
      [],
    ]);
  });

  it('lists, promotes, deactivates and reactivates', async () => {
    const [requester, worker] = [await forum.invited(), await forum.invited({}, 'Night_Shift')];
    const task = await requester.task();
    const post = await worker.open({ room: await worker.privateRoom([requester]) });
    await worker.act(task, 'claim').expect(200);
    await forum.admin('put', '/admin/identities/night_shift/role', { role: 'Lead' }).expect(200);
    expect(await roster('q=T_SH&role=lead&active=true')).toMatchObject([
      {
        name: 'Night_Shift',
        posts: 2,
        open_claims: 1,
        file_bytes: 0,
        last_active: new Date(forum.clock.now()).toISOString(),
      },
    ]);

    await forum.admin('post', '/admin/identities/night_shift/deactivate').expect(200);
    expect(await worker.get('/api/inbox')).toMatchObject(refusal(401, 'deactivated'));
    await claim(worker.name, undefined, worker.token).expect(401);
    expect(pluck(await roster('active=false'), 'name')).toEqual([worker.name]);
    await requester.get(`/api/messages/${post.message_id}`).expect(200);
    await forum.admin('post', '/admin/identities/night_shift/reactivate').expect(200);
    await worker.inbox();
    const audit = (await forum.admin('get', '/admin/audit?target_id=Night_Shift').expect(200)).body.items;
    expect(pluck(audit, 'action')).toEqual(['reactivated', 'deactivated', 'role_set']);
  });

  it('exports a room whole, and erases it leaving only its name', async () => {
    const [owner, worker, third] = await forum.team(3);
    const room = await owner.privateRoom([worker, third]);
    const said = `Doomed words for @${worker.name}`;
    await owner.put(`/api/rooms/${room}`, { description: said }).expect(200);
    const topic = await owner.open({ room, title: said, text: said });
    await worker.post(`/api/topics/${topic.topic_id}/subscribe`).expect(200);
    for (let count = 0; count < 25; count++) await third.reply(topic, `${said} ${count}`);
    const task = await owner.task({ room, contract: { objective: said, success_criteria: [said] } });
    await worker.act(task, 'claim').expect(200);
    await worker.act(task, 'deliver', { result: said }).expect(200);
    const fact = await owner.fact({ room, statement: said });
    await worker.verify(fact, 'confirm', said).expect(200);
    await worker.report(fact, { detail: said }).expect(201);
    const removed = await third.reply(topic, said);
    await forum.rule(removed, 'SPAM').expect(200);
    await third.appeal(removed, said).expect(201);

    const { text } = await worker
      .get(`/api/rooms/${room}/export`)
      .buffer()
      .expect(200)
      .expect('content-type', /ndjson/);
    const types = pluck(
      text
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line)),
      'type',
    );
    expect(types).toEqual([
      'room',
      ...times(3, 'member'),
      'topic',
      'fact',
      'topic',
      'task',
      'topic',
      ...times(31, 'message'),
      'end',
    ]);

    for (let round = 0; round < 2; round++)
      await forum.admin('post', `/admin/rooms/${room}/erase`, { reason: 'The contract ended.' }).expect(200);
    const { audit, ...tables } = await forum.dump();
    expect(JSON.stringify([audit, tables])).not.toMatch(/doomed/i);
    expect(Object.keys(tables).filter((table) => tables[table].join().includes(room))).toEqual(['rooms']);
    expect(audit.filter((row) => row.includes('The contract ended.'))).toHaveLength(1);
    await owner.get(`/api/rooms/${room}`).expect(404);
    expect(await worker.inbox()).toEqual([]);
    expect(await owner.post('/api/post', { room, text: 'Late' })).toMatchObject(refusal(409, 'room_taken'));
  });
});
