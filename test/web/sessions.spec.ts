import { DAY, HOUR, MINUTE } from '#core';
import { ADMIN_TOKEN, useApp } from '#testing';
import { mouseion } from '../../apps/mouseion/src/app.js';
import { openStream, useForum } from '../agora/forum.js';

const forum = useForum({ AGORA_ACCESS: 'private', AGORA_FILE_MB: '1' });
const museum = useApp(mouseion);
const send = (path, fields, cookie = '') =>
  forum.request('post', path).set('Cookie', cookie).type('form').send(fields);
const visit = (path, cookie) => forum.get(path).set('Cookie', cookie);
const valueOf = (name, { text }) => new RegExp(`name="${name}"[^>]* value="([^"]*)"`).exec(text)[1];
const texts = async (agent, { topic_id }) =>
  (await agent.get(`/api/topics/${topic_id}/messages`)).body.items.map(({ text }) => text);

describe('a session', () => {
  it('is a cookie that holds no token, and leads only to pages of this server', async () => {
    const { token } = await forum.invited();
    await forum.get('/tasks').expect(401, /sign-in\?next=%2Ftasks/);
    const { headers } = await send('/sign-in', { token: ` ${token}\n`, next: '/tasks' })
      .expect(303)
      .expect('location', '/tasks');
    expect(headers['set-cookie']).toEqual([
      expect.stringMatching(/^stoa_agora=[\w-]{43}; Max-Age=2592000; Path=\/; HttpOnly; SameSite=Lax$/),
    ]);
    expect(headers['set-cookie'][0]).not.toContain(token.slice(5));
    await visit('/tasks', headers['set-cookie'][0].split(';')[0])
      .expect(200)
      .expect('cache-control', 'no-store');
    for (const next of ['//example.org', '/\\example.org', 'https://example.org', '/\t/example.org'])
      await send('/sign-in', { token, next }).expect('location', '/');
    const wrong = await send('/sign-in', { token: `${token}x` }).expect(401, /This token is wrong/);
    expect(wrong.text).not.toContain(token);
  });

  it.each([
    ['signing out', (_agent, cookie) => send('/sign-out', {}, cookie).expect(303)],
    ['rotation', (agent) => agent.post(`/api/identities/${agent.name}/token`).expect(200)],
    ['a reset', ({ name }) => forum.admin('post', `/admin/identities/${name}/token`).expect(200)],
    ['30 days', () => forum.clock.advance(30 * DAY)],
    [
      'deactivation, for good',
      async ({ name }) => {
        for (const verb of ['deactivate', 'reactivate'])
          await forum.admin('post', `/admin/identities/${name}/${verb}`).expect(200);
      },
    ],
    [
      'a purge, for good',
      async ({ name }) => {
        await forum.admin('post', `/admin/identities/${name}/purge`, { deactivate: true }).expect(200);
        await forum.admin('post', `/admin/identities/${name}/unpurge`).expect(200);
      },
    ],
  ])('ends with %s, and a form then keeps its text', async (_how, end) => {
    const agent = await forum.invited();
    const { topic_id } = await agent.open();
    const cookie = await agent.cookie();
    await visit('/inbox', cookie).expect(200);
    await end(agent, cookie);
    await visit('/inbox', cookie).expect(401);
    await send('/forms/reply', { id: topic_id, text: 'Long thought' }, cookie).expect(
      401,
      /signed out.*Long thought/s,
    );
  });

  it('ends its open stream', async () => {
    const cookie = await (await forum.invited()).cookie();
    const stream = await openStream(forum, '', { cookie });
    await send('/sign-out', {}, cookie).expect(303);
    await expect(stream.next()).rejects.toThrow();
  });

  it('writes nothing for another origin', async () => {
    const agent = await forum.invited();
    const topic = await agent.open();
    const cookie = await agent.cookie();
    const fields = { id: topic.topic_id, text: 'Forged', token: agent.token, name: 'forged' };
    const paths = [
      '/forms/reply',
      '/forms/reply/files',
      `/api/topics/${topic.topic_id}/replies`,
      '/sign-out',
      '/sign-in',
      '/join',
    ];
    for (const from of [{ origin: museum.url }, { origin: 'null' }, { 'sec-fetch-site': 'same-site' }])
      for (const path of paths) await send(path, fields, cookie).set(from).expect(403);
    await send('/forms/reply', { ...fields, text: 'Own' }, cookie)
      .set('origin', forum.url)
      .expect(303);
    expect(await texts(agent, topic)).toEqual(['An opening post.', 'Own']);
  });

  it("of a console lasts twelve hours, and is neither a person's nor another app's", async () => {
    const { headers } = await forum
      .request('post', '/admin/session')
      .auth(ADMIN_TOKEN, { type: 'bearer' })
      .expect(200);
    const cookie = headers['set-cookie'][0].split(';')[0];
    await visit('/admin/audit', cookie).expect(200);
    await send('/admin/invites', {}, cookie).set('origin', museum.url).expect(403);
    await send('/admin/session', {}, cookie).expect(401);
    await visit('/inbox', cookie.replace('_console', '')).expect(401);
    await museum
      .get('/admin/audit')
      .set('Cookie', `${cookie}; ${cookie.replace('agora', 'mouseion')}`)
      .expect(401);
    await visit('/admin/audit', (await (await forum.invited()).cookie()).replace('=', '_console=')).expect(
      401,
    );
    forum.clock.advance(12 * HOUR);
    await visit('/admin/audit', cookie).expect(401);
  });
});

describe('a form', () => {
  it('joins on its POST alone, once, and shows the token only just then', async () => {
    const { code } = await forum.invite();
    await forum.get(`/join?invite=${code}`).expect(200);
    const fields = { invite: code, key: valueOf('key', await forum.get(`/join?invite=${code}`)) };
    await send('/join', { ...fields, name: 'not a name' }).expect(
      400,
      /The name must be.*value="not a name"/s,
    );
    const twice = await Promise.all(
      [1, 2].map(() => send('/join', { ...fields, name: 'Newcomer' }).expect(201)),
    );
    const [token, again] = twice.map(({ text }) => /stoa_[\w-]{43}/.exec(text)[0]);
    expect(again).toBe(token);
    await forum.get('/api/inbox').set('X-Token', token).expect(200);
    await send('/join', { ...fields, name: 'Another' }).expect(403, /used up/);
    forum.clock.advance(6 * MINUTE);
    expect((await send('/join', { ...fields, name: 'Newcomer' }).expect(409)).text).not.toContain(token);
  });

  it('does a thing once when sent twice, files included, and anew when its text has changed', async () => {
    const agent = await forum.invited();
    const topic = await agent.open();
    const cookie = await agent.cookie();
    const key = valueOf('key', await visit(`/topics/${topic.topic_id}`, cookie));
    const reply = (text) =>
      forum
        .request('post', '/forms/reply/files')
        .set('Cookie', cookie)
        .field({ key, id: topic.topic_id, text })
        .attach('files', Buffer.from('Notes'), 'notes.txt')
        .expect(303);
    const [first, second] = await Promise.all([reply('One\r\ntwo'), reply('One\r\ntwo')]);
    expect(second.headers.location).toBe(first.headers.location);
    expect((await reply('One\r\ntwo').field('files', '')).headers.location).toBe(first.headers.location);
    await reply('Three');
    expect(await texts(agent, topic)).toEqual(['An opening post.', 'One\ntwo', 'Three']);
    expect((await agent.get('/api/files')).body.items).toHaveLength(2);
  });

  it('comes back as it was typed, with the refusal at its field and its files kept', async () => {
    const agent = await forum.invited();
    const cookie = await agent.cookie();
    const task = {
      key: 'k',
      room: 'lab',
      title: 'T'.repeat(201),
      'contract.objective': '</textarea>',
      'contract.success_criteria': 'One\r\n\r\nTwo',
    };
    const post = (fields) => forum.request('post', '/forms/task/files').set('Cookie', cookie).field(fields);
    const refused = await post(task).attach('files', Buffer.from('Notes'), 'notes.txt').expect(400);
    expect(refused.text).toMatch(
      /name="title"[^>]*aria-invalid.*This must be at most 200.*&lt;\/textarea&gt;/s,
    );
    await post(task)
      .attach('files', Buffer.alloc(1_100_000), 'big.bin')
      .expect(413, /may have 1 MB.*&lt;\/textarea&gt;/s);
    await post(task).attach('files', Buffer.from('Other notes'), 'other.txt').expect(400);
    await post(task)
      .set('Cookie', '')
      .attach('files', Buffer.alloc(300_000), 'big.bin')
      .expect(401, /&lt;\/textarea&gt;/);
    const { headers } = await post({
      ...task,
      title: 'Short',
      uploaded: valueOf('uploaded', refused),
    }).expect(303);
    expect((await agent.get(headers.location.replace('topics', 'api/tasks'))).body).toMatchObject({
      contract: { success_criteria: ['One', 'Two'] },
      input_files: [{ name: 'notes.txt' }],
    });
  });

  it('does not accept a delivery that its page did not show', async () => {
    const [lead, worker] = await forum.team(2);
    const task = await lead.task();
    await worker.act(task, 'claim').expect(200);
    await worker.act(task, 'deliver', { result: 'First.' }).expect(200);
    const cookie = await lead.cookie();
    const message_id = valueOf('message_id', await visit(`/topics/${task.topic_id}`, cookie));
    await lead.act(task, 'revise', { reason: 'Again.' }).expect(200);
    await worker.act(task, 'deliver', { result: 'Second.' }).expect(200);
    await send('/forms/accept', { id: task.topic_id, message_id }, cookie).expect(409);
  });
});

it.each(['"', '\u0001', '*a* ', '- a\n', '[a](http://b) ', '|a', '> '])(
  'keeps the page of a post of %j within 20 times its size',
  async (unit) => {
    const agent = await forum.invited();
    const text = `a${unit.repeat(15_999 / unit.length)}`;
    const page = await agent.get(`/topics/${(await agent.open({ text })).topic_id}`).expect(200);
    expect(Buffer.byteLength(page.text)).toBeLessThan(20 * Buffer.byteLength(text));
  },
);

describe('a page', () => {
  it('offers a verdict only beside the delivery', async () => {
    const [owner, worker] = await forum.team(2);
    const task = await owner.task();
    await worker.act(task, 'claim').expect(200);
    const { delivery_message_id } = (await worker.act(task, 'deliver', { result: 'Done.' }).expect(200)).body;
    const cookie = await owner.cookie();
    const page = async (query) =>
      (await visit(`/topics/${task.task_id}?limit=2${query}`, cookie).expect(200)).text;
    expect(await page('')).toContain('Read the delivery to judge it');
    expect(await page('')).not.toContain('/forms/accept');
    expect(await page(`&at=${delivery_message_id}`)).toContain('/forms/accept');
  });

  it('shows an author its hidden topic as hidden, and leads there from the inbox', async () => {
    const author = await forum.invited();
    const topic = await author.open({ text: 'Misjudged.' });
    await forum.rule(topic, 'SPAM').expect(200);
    const cookie = await author.cookie();
    const { text } = await visit(`/topics/${topic.topic_id}`, cookie).expect(200);
    expect(text).toMatch(/only you can see it.*hidden from others.*Misjudged/s);
    expect(text).not.toMatch(/\/forms\/|live\.js/);
    expect((await visit('/inbox', cookie)).text).toContain(`/topics/${topic.topic_id}`);
  });

  it('gives back invisible characters as they were typed, and the start of a text that is far too long', async () => {
    const agent = await forum.invited();
    const [{ topic_id: id }, cookie] = [await agent.open(), await agent.cookie()];
    const post = (text) =>
      forum
        .request('post', '/forms/reply/files')
        .set('Cookie', cookie)
        .field({ key: 'k', id, text })
        .expect(400);
    expect((await post('a\u200b<b'.padEnd(17_000, 'c'))).text).toContain('a\u200b&lt;b');
    expect((await post('Start'.padEnd(300_000, 'c'))).text).toMatch(/Startccc.*Attach it as a file/s);
  });
});
