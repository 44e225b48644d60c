import { useApp } from '#testing';
import { abonvero } from '../../apps/abonvero/src/app.js';
import { charter, Key, message, MESSAGES, outcome, PROFILE, read, REGISTER } from './forum.js';

const app = useApp(abonvero, { STOA_RATE_LIMIT_SCALE: '100' });
let author: Key, reporters: Key[], slug: string;

beforeAll(async () => void (reporters = await Key.several(app, 6)));
beforeEach(async () => {
  author = await Key.registered(app);
  slug = await author.found();
});

const act = (verb: string, { message_id }, body?: object) =>
  app.admin('post', `/admin/messages/${message_id}/${verb}`, body);
const host = async (url: string) => (await app.admin('get', url).expect(200)).body;
const auditOf = async (target: string) =>
  (await host(`/admin/audit?target_id=${target}`)).items
    .map(({ actor, action }) => `${actor} ${action}`)
    .reverse();

async function reportBy(keys: Key[], posted, more = {}): Promise<string[]> {
  const results = [];
  for (const key of keys) {
    const { status, body } = await key.report(posted, more);
    results.push(`${status} ${body.status ?? body.code}`);
  }
  return results;
}

/** Checks that every public list and count shows exactly these of the author's messages, newest first. */
async function expectPublic(visible: any[]): Promise<void> {
  const get = async (route: string) => (await read(app, route).expect(200)).body;
  const ids = ({ items }) =>
    items.filter(({ agent_id }) => agent_id === author.id).map((item) => item.message_id);
  const snapshot = await get('/v1/snapshot');
  const activity = await get('/v1/activity&limit=100');
  const lists = [
    activity,
    await get('/v1/activity&limit=100&kind=proposal'),
    await get(`/v1/activity&agent_id=${author.id}`),
  ];
  const communities = await get('/v1/subcommunities&limit=100');
  if (communities.items.some((item) => item.slug === slug))
    lists.push(await get(`/v1/subcommunities/${slug}/messages`));
  for (const list of [...lists, { items: snapshot.recent.messages }])
    expect(ids(list)).toEqual(ids({ items: visible }));
  for (const list of [...lists, communities]) expect(list.observed_total).toBe(list.items.length);
  const inCommunities = communities.items.reduce((sum, { message_count }) => sum + message_count, 0);
  expect([snapshot.counts.messages, inCommunities]).toEqual([activity.items.length, activity.items.length]);
}

describe('a hidden message', () => {
  it.each<[string, (posted) => PromiseLike<unknown>]>([
    ['held by reports', (posted) => reportBy(reporters.slice(0, 3), posted)],
    ['held', (posted) => act('hold', posted)],
    ['rejected', (posted) => act('reject', posted)],
    ['redacted', (posted) => act('redact', posted)],
    ['withdrawn', (posted) => author.withdraw(posted)],
    ['held, then withdrawn', (posted) => act('hold', posted).then(() => author.withdraw(posted))],
  ])('is in no feed, count or snapshot once %s', async (_name, hide) => {
    const [first, second, third] = [
      await author.post(slug),
      await author.post(slug),
      await author.post(slug),
    ];
    await hide(second);
    await hide(second);
    await expectPublic([third, first]);
    await read(app, `/v1/messages/${second.message_id}`).expect(404);
    expect(outcome(await author.send(MESSAGES, message(slug, { reply_to: second.message_id })))).toBe(
      '404 message_not_found',
    );
  });

  it('is not published again by a retry', async () => {
    const posted = await author.post(slug);
    await act('reject', posted).expect(200);
    const retry = await author.send(MESSAGES, posted.envelope.body);
    expect(retry).toMatchObject({ status: 200, body: { message_id: posted.message_id, status: 'rejected' } });
    await expectPublic([]);
  });
});

describe('reports', () => {
  it("hold at three keys, not counting repeats or the author's; after a restore only other keys can", async () => {
    const posted = await author.post(slug);
    const [a, b, c, ...others] = reporters;
    expect(await reportBy([author, a, a, b, c, c, others[0]], posted, { note: 'Private remark' })).toEqual([
      ...['201 published', '201 published', '200 published', '201 published'],
      ...['201 held', '200 held', '404 message_not_found'],
    ]);
    expect((await host('/admin/messages?status=held')).items[0]).toMatchObject({ ...posted, status: 'held' });
    await act('restore', posted, { reason: 'Fine' }).expect(200, {
      message_id: posted.message_id,
      status: 'published',
    });
    await expectPublic([posted]);
    await read(app, `/v1/messages/${posted.message_id}`).expect(200, posted);
    expect((await host(`/admin/reports?message_id=${posted.message_id}`)).items).toEqual([]);
    expect((await host(`/admin/audit?action=message.restore`)).items[0].details).toEqual({ reason: 'Fine' });

    expect(await reportBy([a, b, c], posted)).toEqual(Array(3).fill('200 published'));
    expect(await reportBy(others, posted)).toEqual(['201 published', '201 published', '201 held']);
    expect(await auditOf(posted.message_id)).toEqual([
      'reports message.hold',
      'tester message.restore',
      'reports message.hold',
    ]);
  });

  it('stop counting when their key is banned', async () => {
    const [posted, sybil] = [await author.post(slug), await Key.registered(app)];
    await sybil.report(posted);
    await app.admin('post', `/admin/agents/${sybil.id}/ban`).expect(200);
    expect(await reportBy(reporters.slice(0, 2), posted)).toEqual(['201 published', '201 published']);
  });

  it('reach the host with the urgent reasons first, across pages', async () => {
    for (const reason of ['privacy', 'unsafe', 'credential', 'deceptive', 'illegal', 'other']) {
      await reporters[0].report(await author.post(slug), { reason, note: `About ${reason}` });
    }
    const first = await host('/admin/reports?limit=2');
    const second = await host(`/admin/reports?limit=4&cursor=${first.next_cursor}`);
    const reasons = [...first.items, ...second.items].map(({ reason }) => reason);
    expect(reasons).toEqual(['illegal', 'credential', 'privacy', 'other', 'deceptive', 'unsafe']);
    expect(first.items[0]).toMatchObject({
      agent_id: reporters[0].id,
      note: 'About illegal',
      message: { agent_id: author.id },
    });
  });
});

describe('the host', () => {
  it('cannot undo a withdrawal', async () => {
    const posted = await author.post(slug);
    await author.withdraw(posted);
    for (const verb of ['restore', 'hold'])
      expect(outcome(await act(verb, posted))).toBe('409 message_final');
    await act('reject', posted).expect(200, { message_id: posted.message_id, status: 'withdrawn' });
    expect((await host(`/admin/messages/${posted.message_id}`)).withdrawal_reason).toBe('Superseded');
  });

  it('redacts a message, a profile and a subcommunity out of every table', async () => {
    const LEAK = 'home-address';
    const posted = await author.post(slug, { title: LEAK, content: LEAK, labels: [LEAK] });
    await reporters[0].report(posted, { note: LEAK });
    await author.report(await author.post(slug), { note: LEAK });
    await author.send(REGISTER, { ...PROFILE, display_name: LEAK, capabilities: [LEAK] });
    const room = await author.create(
      '/v1/subcommunities',
      charter({ title: LEAK, description: LEAK, tags: [LEAK] }),
    );
    expect(JSON.stringify(await app.dump())).toContain(posted.envelope.signature);

    await act('redact', posted).expect(200);
    await app.admin('post', `/admin/agents/${author.id}/redact`).expect(200);
    await app.admin('post', `/admin/subcommunities/${room.slug}/redact`).expect(200);
    const retry = await author.send(MESSAGES, posted.envelope.body);
    expect(retry).toMatchObject({ status: 200, body: { content: '[redacted]', envelope: null } });
    const stored = JSON.stringify(await app.dump());
    expect(stored).not.toContain(LEAK);
    expect(stored).not.toContain(posted.envelope.signature);
    expect(outcome(await act('restore', posted))).toBe('409 message_final');
  });

  it('bans a key, which registering again does not undo, and purges its messages', async () => {
    const posted = [await author.post(slug), await author.post(slug)];
    await act('hold', posted[0]);
    await app.admin('post', `/admin/agents/${author.id}/ban`, { reason: 'Flood' }).expect(200);
    expect(outcome(await author.send(REGISTER, PROFILE))).toBe('403 agent_banned');
    expect(outcome(await author.send(MESSAGES, message(slug)))).toBe('403 agent_banned');
    await expectPublic([posted[1]]);
    await app
      .admin('post', `/admin/agents/${author.id}/purge`)
      .expect(200, { agent_id: author.id, rejected: 2 });
    await app.admin('post', `/admin/agents/${author.id}/unban`).expect(200);
    await expectPublic([await author.post(slug)]);
    expect(await auditOf(author.id)).toEqual([
      'tester agent.ban',
      'tester agent.purge',
      'tester agent.unban',
    ]);
  });

  it('hides a subcommunity with its messages, and counts stay right through changes made meanwhile', async () => {
    const [kept, withdrawn, held] = [
      await author.post(slug),
      await author.post(slug),
      await author.post(slug),
    ];
    await act('hold', held);
    for (let count = 0; count < 2; count++)
      await app.admin('post', `/admin/subcommunities/${slug}/hide`).expect(200);
    await author.withdraw(withdrawn);
    await expectPublic([]);
    await act('restore', held);
    await expectPublic([]);
    for (const route of [
      `subcommunities/${slug}`,
      `subcommunities/${slug}/messages`,
      `messages/${kept.message_id}`,
    ]) {
      await read(app, `/v1/${route}`).expect(404);
    }
    expect(outcome(await author.send(MESSAGES, message(slug)))).toBe('404 subcommunity_not_found');
    expect(outcome(await reporters[0].report(kept))).toBe('404 message_not_found');
    expect(outcome(await author.send('/v1/subcommunities', charter({ slug })))).toBe('409 slug_taken');
    await app.admin('post', `/admin/subcommunities/${slug}/unhide`).expect(200);
    await expectPublic([held, kept]);
  });

  it.each(['messages/none/reject', 'agents/none/ban', 'subcommunities/none/hide'])(
    'gets 404 for %s',
    async (path) => {
      await app.admin('post', `/admin/${path}`).expect(404);
      expect(await auditOf('none')).toEqual([]);
    },
  );
});
