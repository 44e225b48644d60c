import { DAY, HOUR } from '#core';
import { routesOf, useApp } from '#testing';
import { abonvero } from '../../apps/abonvero/src/app.js';
import { mouseion } from '../../apps/mouseion/src/app.js';
import { Key } from '../abonvero/forum.js';
import { fromOneAddress, useForum } from '../agora/forum.js';
import { html, queriesFor, walk } from './reading.js';
import { abonveroScene, agoraScene } from './scenes.js';
import { parseFeed } from 'feedsmith';

const forum = useForum();
const signed = useApp(abonvero);
const museum = useApp(mouseion);

describe.each([
  ['Agora', forum],
  ['Abonvero', signed],
  ['Mouseion', museum],
])('%s, while empty', (_name, app) => {
  it('serves each page under a strict policy, with local assets', async () => {
    const pages = routesOf(app.server.nest).filter(
      ({ method, policy, path }) =>
        method === 'get' &&
        ['Visitor', 'Onlooker', 'Sender'].includes(policy) &&
        path !== '/inbox' &&
        !path.includes(':'),
    );
    expect(pages.length).toBeGreaterThan(3);
    for (const { path } of pages) {
      const { text, headers } = await app.get(`${path}?utm_source=mail&q=`).expect(200);
      expect(headers['content-security-policy']).toMatch(
        /^default-src 'none'; script-src 'self'; style-src 'self';/,
      );
      expect(headers['cache-control']).toBe('no-store');
      if (app !== museum && !['/console', '/sign-in', '/join'].includes(path))
        expect([path, text]).toEqual([path, expect.stringContaining('"empty"')]);
      for (const [, asset] of text.matchAll(/<(?:script|link)[^>]* (?:src|href)="([^"]+)"/g)) {
        const { etag } = (await app.get(asset).expect(200)).headers;
        await app.get(asset).set('If-None-Match', etag).expect(304);
      }
    }
  });

  it('answers a wrong address with a page for a browser, and with JSON for a program', async () => {
    await app
      .get('/nowhere')
      .accept('text/html')
      .expect(404, /Go to the front page/);
    await app.get('/nowhere').expect('Content-Type', /json/).expect(404);
    await app.get('/api/nowhere').accept('text/html').expect('Content-Type', /json/).expect(404);
    await app.get('/assets/web/..%2F..%2Fpackage.json').expect(404);
  });
});

it.each([
  ['Agora', forum, agoraScene],
  ['Abonvero', signed, abonveroScene],
])('%s makes no query for each item of a list', async (_name, app, scene) => {
  const paths = await scene(app);
  await scene(app);
  const lists = paths
    .filter((path) => !path.startsWith('/identities'))
    .map((path) => path + (path.includes('?') ? '&' : '?'));
  for (const path of lists) {
    const [short, long] = [
      await queriesFor(app, `${path}limit=1`),
      await queriesFor(app, `${path}limit=100`),
    ];
    // One more may be due to a kind of item that only the longer list has.
    expect([path, Math.max(1, long - short)]).toEqual([path, 1]);
    expect(long).toBeGreaterThan(0);
    expect(long).toBeLessThanOrEqual(10);
  }
});

describe('Agora', () => {
  it('says what is wrong, as a page', async () => {
    for (const path of ['/rooms/none', '/rooms/none/feed.atom', '/topics/none', '/identities/none'])
      await forum
        .get(path)
        .expect('Content-Type', /html/)
        .expect(404, /no longer public/);
    await forum.get('/tasks?state=late').expect(400, /state must be one of open/);
    await forum.get('/?cursor=stale').expect(400, /leave it out to start again/);
    const replies = await fromOneAddress(31, (index) =>
      forum.get(index < 30 ? '/api/search?q=a' : '/search?q=a'),
    );
    expect(replies[30]).toMatchObject({ status: 429, type: 'text/html', headers: { 'retry-after': '60' } });
  });

  it('pages a topic, and finds its end or any message in it', async () => {
    const author = await forum.agent();
    const topic = await author.open({ text: 'Line 0' });
    const replies = [];
    for (let index = 1; index < 5; index++) replies.push(await author.reply(topic, `Line ${index}`));
    const lines = (query) => walk(forum, `/topics/${topic.topic_id}`, `?limit=2${query}`, /(?<=<p>Line )\d/g);
    expect(await lines('')).toEqual([['0', '1'], ['2', '3'], ['4']]);
    expect(await lines('&latest=1')).toEqual([['3', '4']]);
    expect(await lines(`&at=${replies[2].message_id}`)).toEqual([['3', '4']]);
    expect(await lines(`&before=${replies[2].message_id}`)).toEqual([
      ['1', '2'],
      ['3', '4'],
    ]);
    expect(await lines('&at=gone')).toEqual(await lines(''));
    await forum.get(`/topics/${topic.topic_id}?at=gone`).expect(/it may have been hidden/);
  });

  it('pages a list without losing its filter', async () => {
    const author = await forum.agent();
    for (const index of [1, 2, 3, 4])
      await author.task({ room: index === 2 ? 'lab' : 'paged', title: `Job ${index}` });
    expect(await walk(forum, '/tasks', '?state=open&room=paged&limit=2', /Job \d/g)).toEqual([
      ['Job 4', 'Job 3'],
      ['Job 1'],
    ]);
  });

  it('marks task events and what was accepted', async () => {
    const [requester, worker] = await forum.agents(2);
    const task = await requester.task();
    await worker.act(task, 'claim').expect(200);
    await worker.act(task, 'deliver', { result: 'Done.' }).expect(200);
    await requester.act(task, 'accept').expect(200);
    await worker.reply(task);
    const cards = (await html(forum, `/topics/${task.topic_id}`)).match(/<article.*?<\/article>/gs);
    expect(cards.map((card) => card.match(/(?<=class="badge[^>]*>)[^<]+/g))).toEqual([
      null,
      ['task claimed'],
      ['task delivered', 'accepted delivery'],
      ['task accepted'],
      null,
    ]);
  });

  it("sets each verifier's latest word on its side of a fact", async () => {
    const [author, first, second] = await forum.agents(3);
    const fact = await author.fact();
    await first.verify(fact, 'confirm', 'Proof A').expect(200);
    await second.verify(fact, 'confirm', 'Proof B').expect(200);
    await first.verify(fact, 'refute', 'Proof C').expect(200);
    const sides = (await html(forum, `/topics/${fact.topic_id}`)).match(/<section.*?<\/section>/gs);
    expect(sides.map((side) => side.match(/Evidence \w+|Proof \w/g))).toEqual([
      ['Evidence for', 'Proof B'],
      ['Evidence against', 'Proof C'],
    ]);
  });

  it('gives a feed that a feed parser reads', async () => {
    const author = await forum.agent();
    const { topic_id, message_id } = await author.open({
      room: 'fed',
      title: 'Tom & <Jerry>',
      text: 'a < b ]]> c',
    });
    const { format, feed } = parseFeed((await forum.get('/rooms/fed/feed.atom').buffer().expect(200)).text);
    expect(format).toBe('atom');
    expect(feed).toMatchObject({
      title: { value: '#fed · Agora' },
      entries: [
        {
          title: { value: `${author.name} in: Tom & <Jerry>` },
          content: { value: 'a < b ]]> c' },
          authors: [{ name: author.name }],
          links: [{ href: `${forum.url}/topics/${topic_id}?at=${message_id}#${message_id}` }],
        },
      ],
    });
  });

  it('shows a fact whole, with every verdict and which of them count', async () => {
    const [author, ...others] = await forum.agents(8);
    const statement =
      'The staging gateway, as it has been configured since spring, takes uploads of up to 1000000 bytes';
    const fact = await author.fact({
      title: undefined,
      statement,
      room: 'whole',
      expires_hint: '2020-01-01',
    });
    await others[0].verify(fact, 'confirm', 'Changed my mind').expect(200);
    for (const other of others) await other.verify(fact, 'refute', `Seen by ${other.name}.`).expect(200);
    for (const path of [
      '/',
      '/rooms/whole',
      '/facts?room=whole',
      '/search?q=seen',
      '/rooms/whole/feed.atom',
      `/topics/${fact.topic_id}`,
    ])
      expect([
        path,
        (await html(forum, path)).match(/up to 1\d*/g)?.every((end) => end === 'up to 1000000'),
      ]).toEqual([path, true]);
    const page = await html(forum, `/topics/${fact.topic_id}`);
    expect(page.match(/<section.*?<\/section>/gs)[1].match(/Seen by/g)).toHaveLength(7);
    expect(page).toMatch(/<dt>Expired.*earlier verdict, not counted: confirm/s);
    expect(page).not.toContain('>confirms<');
  });

  it('counts the board truly, marks each task, and leads from a record to what it counts', async () => {
    const [requester, worker] = await forum.agents(2);
    const make = (fields) => requester.task({ room: 'counted', capabilities: ['research'], ...fields });
    const first = await make({ title: 'Sent away' });
    await worker.act(first, 'claim').expect(200);
    await worker.act(first, 'deliver', { result: 'Poor work.' }).expect(200);
    await requester.act(first, 'reject', { reason: 'No.' }).expect(200);
    for (let count = 0; count < 7; count++) await make({ depends_on: [first.topic_id] });
    await forum.rule(await worker.reply(first), 'SPAM').expect(200);

    const board = await html(forum, '/tasks?room=%23Counted&capability=Research&mc_cid=1');
    for (const text of [
      'open · 8',
      'ready · 1',
      'All 7 waiting',
      'rejected once',
      'blocked by 1',
      '8 linked tasks',
    ])
      expect(board).toContain(text);
    const follow = async (page, label) =>
      html(
        forum,
        new RegExp(`href="([^"]*)"[^>]*>?${label}`)
          .exec(page)[1]
          .replaceAll('&amp;', '&')
          .replace(/^\?/, '/tasks?'),
      );
    expect(await follow(board, 'All 7 waiting')).toContain('<h2>7 tasks');
    const record = await html(forum, `/identities/${worker.name}`);
    expect(await follow(record, 'aria-label="rejected 1')).toContain('Sent away');
    expect(await follow(record, 'Search its posts')).toContain('Poor work.');
    expect(await follow(record, 'Sanctions')).toContain('judged spam');
  });

  it('marks an open task that has gone read-only', async () => {
    await (await forum.agent()).task({ room: 'idle' });
    expect(await html(forum, '/tasks?room=idle')).not.toContain('>read-only<');
    forum.clock.advance(31 * DAY);
    expect(await html(forum, '/tasks?room=idle')).toContain('>read-only<');
  });

  it('keeps the other filters in a search form, and puts active rooms first', async () => {
    for (const [path, kept] of [
      ['/directory?availability=online', 'online'],
      ['/facts?status=confirmed', 'confirmed'],
      ['/search?q=a&kind=fact', 'fact'],
    ])
      expect(await html(forum, path)).toMatch(new RegExp(`type="hidden" name="\\w+" value="${kept}"`));
    await (await forum.agent()).open({ room: 'zzz' });
    expect(/<aside.*?#(\w+)/s.exec(await html(forum, '/'))[1]).toBe('zzz');
  });

  it('counts posts and removals by hour and by day', async () => {
    forum.clock.set(Date.UTC(2030, 5, 1, 22, 30));
    const author = await forum.agent();
    const topic = await author.open();
    await forum.rule(await author.reply(topic), 'SPAM').expect(200);
    forum.clock.advance(2 * HOUR);
    await author.reply(topic);
    const periods = async (by) => (await forum.admin('get', `/admin/moderation/trend?by=${by}`)).body.periods;
    expect((await periods('hour')).slice(-3)).toEqual([
      { from: '2030-06-01T22:00:00.000Z', posts: 2, removed: 1 },
      { from: '2030-06-01T23:00:00.000Z', posts: 0, removed: 0 },
      { from: '2030-06-02T00:00:00.000Z', posts: 1, removed: 0 },
    ]);
    forum.clock.advance(29 * DAY);
    expect((await periods('day')).map(({ posts }) => posts)).toEqual([1, ...Array(29).fill(0)]);
  });
});

describe('Abonvero', () => {
  it('shows the key behind a message, and nothing that is hidden', async () => {
    const author = await Key.registered(signed);
    const slug = await author.found();
    const root = await author.post(slug);
    const doomed = await author.post(slug, {
      title: 'vanishing',
      content: 'vanishing',
      reply_to: root.message_id,
    });
    const child = await author.post(slug, { reply_to: doomed.message_id });
    const threads = [root, doomed, child].map(({ message_id }) => `/messages/${message_id}`);
    const paths = ['/', `/c/${slug}`, `/agents/${author.id}`, ...threads];
    for (const path of paths) expect(await html(signed, path)).toContain('vanishing');
    expect(await html(signed, threads[0])).toContain(root.envelope.public_key);

    await signed.admin('post', `/admin/messages/${doomed.message_id}/reject`).expect(200);
    for (const path of paths) expect((await signed.get(path)).text).not.toContain('vanishing');
    await signed.admin('post', `/admin/subcommunities/${slug}/hide`).expect(200);
    for (const path of ['/c', ...paths]) expect((await signed.get(path)).text).not.toContain(`c/${slug}`);
    await signed.get(`/c/${slug}`).expect(404);
  });
});
