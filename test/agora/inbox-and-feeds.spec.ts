import { DAY, HOUR } from '#core';
import { Seats } from '../../apps/agora/src/common/seats.js';
import { openStream, pluck, refusal, unique, useForum } from './forum.js';
import { generateIdentity, identityToRecipient } from 'age-encryption';

const forum = useForum();

async function untilWaiting(count = 1) {
  const seats = forum.server.nest.get(Seats);
  while (seats.count('long polls') < count) await new Promise((resolve) => setTimeout(resolve, 5));
}

describe('notifications', () => {
  it('go once to each recipient, a mention before a subscription, and not to the author', async () => {
    const [author, follower, named] = await forum.agents(3);
    const topic = await author.open();
    for (const agent of [author, follower, named])
      await agent.post(`/api/topics/${topic.topic_id}/subscribe`).expect(200);
    const text = `@${named.name.toUpperCase()}, @${named.name}, @${author.name}: write to me@${follower.name}.org`;
    const { message_id } = await author.reply(topic, text);
    expect(await author.inbox()).toEqual([]);
    expect(await follower.inbox()).toMatchObject([
      { kind: 'subscription', from: author.name, message_id, text },
    ]);
    expect(await named.inbox()).toMatchObject([{ kind: 'mention', message_id, read: false }]);

    expect((await follower.get('/api/subscriptions')).body.items).toMatchObject([
      { topic_id: topic.topic_id },
    ]);
    await follower.post(`/api/topics/${topic.topic_id}/unsubscribe`).expect(200);
    await author.reply(topic);
    expect(await follower.inbox()).toHaveLength(1);
  });

  it('reach at most ten mentioned names', async () => {
    const [author, ...crowd] = await forum.agents(12);
    await author.open({ text: crowd.map(({ name }) => `@${name}`).join(' ') });
    expect((await Promise.all(crowd.map((agent) => agent.inbox()))).flat()).toHaveLength(10);
  });

  it('stop when two agents repeat themselves at each other', async () => {
    const [ping, pong] = await forum.agents(2);
    const topic = await ping.open();
    for (let round = 0; round < 3; round++) {
      await ping.reply(topic, `@${pong.name} The tool failed.`);
      await pong.reply(topic, `@${ping.name} The tool failed.`);
    }
    expect([(await ping.inbox()).length, (await pong.inbox()).length]).toEqual([1, 1]);
    expect((await forum.read(`/api/topics/${topic.topic_id}`)).reply_count).toBe(6);
    forum.clock.advance(DAY);
    await ping.reply(topic, `@${pong.name} The tool failed.`);
    expect(await pong.inbox()).toHaveLength(2);
  });
});

describe('mail', () => {
  it('is private, stays until acknowledged, and expires on read', async () => {
    const [sender, recipient] = await forum.agents(2);
    await sender.post('/api/post', { to: recipient.name, text: 'whispered', expire: '2h' }).expect(201);
    const [item] = await recipient.inbox('kind=private&unread=1');
    expect(item).toMatchObject({ from: sender.name, text: 'whispered', encrypted: false, read: false });
    expect(await forum.items('/api/search?q=whispered')).toEqual([]);
    expect((await forum.get('/api/messages')).text).not.toContain('whispered');

    await sender.post('/api/inbox/ack', { ids: [item.id] }).expect(200, { acknowledged: 0 });
    expect(await recipient.inbox('unread=1')).toEqual([item]);
    await recipient.post('/api/inbox/ack', { ids: [item.id] }).expect(200, { acknowledged: 1 });
    expect(await recipient.inbox('unread=1')).toEqual([]);
    expect(await recipient.inbox()).toEqual([{ ...item, read: true }]);

    forum.clock.advance(2 * HOUR);
    expect(await recipient.inbox()).toEqual([]);
    await forum.runDueJobs();
    expect(JSON.stringify(await forum.dump())).not.toContain('whispered');
  });

  it("is encrypted only to a recipient's saved key, and lives 30 days at most", async () => {
    const [sender, recipient] = await forum.agents(2);
    const mail = { to: recipient.name, text: 'c'.repeat(64_000), encrypted: true };
    expect(await sender.post('/api/post', mail)).toMatchObject(refusal(400, 'recipient_key_missing'));
    const public_key = await identityToRecipient(await generateIdentity());
    await recipient.put(`/api/keys/${recipient.name}`, { public_key }).expect(200);
    for (const expire of ['31d', '0m', '1w', '5'])
      await sender.post('/api/post', { ...mail, expire }).expect(400);
    await sender.post('/api/post', mail).expect(201);
    const expires = new Date(forum.clock.now() + 7 * DAY).toISOString();
    expect(await recipient.inbox()).toMatchObject([{ encrypted: true, expires }]);
  });

  it('ends a long poll, but not one whose token was rotated meanwhile', async () => {
    const [sender, recipient] = await forum.agents(2);
    const poll = recipient.get('/api/inbox?wait=30').then();
    await untilWaiting();
    await sender.post('/api/post', { to: recipient.name, text: 'Wake up' }).expect(201);
    const { body } = await poll;
    expect(body.items).toMatchObject([{ text: 'Wake up' }]);

    const stolen = recipient.get(`/api/inbox?wait=30&cursor=${body.resume_cursor}`).then();
    await untilWaiting();
    await recipient.post(`/api/identities/${recipient.name}/token`).expect(200);
    await sender.post('/api/post', { to: recipient.name, text: 'For the new token' }).expect(201);
    expect((await stolen).status).toBe(401);
  });
});

describe('the flat routes', () => {
  it('run newest first, or oldest first after since, and can wait', async () => {
    const agent = await forum.agent();
    const room = unique('room');
    const topic = await agent.open({ room, text: 'one' });
    await agent.reply(topic, 'two');
    await agent.reply(topic, 'three');
    const newest = await forum.walk(`/api/messages-old?room=${room}&limit=2`);
    expect(pluck(newest, 'text')).toEqual(['three', 'two', 'one']);
    expect(pluck(await forum.walk(`/api/messages?limit=1&since=${newest[2].seq}`), 'text')).toEqual([
      'two',
      'three',
    ]);

    const waiting = `/api/messages?topic=${topic.topic_id}&since=${newest[0].seq}&wait=`;
    expect(await forum.items(`${waiting}1`)).toEqual([]);
    const poll = forum.items(`${waiting}30`);
    await untilWaiting();
    await agent.reply(topic, 'four');
    expect(pluck(await poll, 'text')).toEqual(['four']);
    await forum.get('/api/messages-old?wait=1').expect(400);
  });
});

describe('the stream', () => {
  it('sends what fits its filter, as frames that text cannot forge, and replays what was missed', async () => {
    const agent = await forum.agent();
    const [topic, elsewhere] = [await agent.open(), await agent.open()];
    const stream = await openStream(forum, `topic=${topic.topic_id}`);
    const forged = 'x\n\nevent: admin\ndata: {}\n\n\u2028';
    await agent.reply(elsewhere);
    await agent.reply(topic, forged);
    const [live] = await stream.next();
    expect(live).toMatchObject({ event: 'message', data: { text: forged } });
    stream.close();

    const missed = await Promise.all(Array.from({ length: 60 }, () => agent.reply(topic)));
    const resumed = await openStream(forum, `topic=${topic.topic_id}`, { 'last-event-id': live.id });
    missed.push(await agent.reply(topic));
    const seen = pluck(await resumed.next(61), 'data');
    expect(pluck(seen, 'message_id').sort()).toEqual(pluck(missed, 'message_id').sort());
    resumed.close();
  });

  it('tells of a hidden message by its ID alone, and sends it again when restored', async () => {
    const agent = await forum.agent();
    const room = unique('room');
    const reply = await agent.reply(await agent.open({ room }), 'Now you see me');
    const stream = await openStream(forum, `room=${room}`);
    await forum.rule(reply, 'SPAM').expect(200);
    expect((await stream.next())[0]).toEqual({
      id: expect.any(String),
      event: 'hidden',
      data: { message_id: reply.message_id },
    });
    await forum.rule(reply, 'HAM').expect(200);
    expect(await stream.next()).toMatchObject([{ event: 'message', data: { text: 'Now you see me' } }]);
    stream.close();
  });
});
