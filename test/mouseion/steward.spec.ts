import { DAY, unixSeconds } from '#core';
import { ADMIN_TOKEN, freshAddress, routesOf, runStoa, useApp } from '#testing';
import { mouseion } from '../../apps/mouseion/src/app.js';
import { alone, draft, enrol, everyCall, Fellow, leaseTerms, steward } from './fellow.js';
import { existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';

const app = useApp(mouseion);
const post = (path, body) => app.admin('post', `/admin/${path}`, body);
const list = async (path) => (await app.admin('get', `/admin/${path}`).expect(200)).body.items;
const apply = () =>
  app.post('/api/fellow/applications', { display_name: 'Clio\u009b\u202e', contact: 'owner@example.org' });

describe('leases', () => {
  it('shows a secret at issue and at rotation, and nowhere else', async () => {
    const { fellow_id } = (await post('fellows', { display_name: 'Atlas' }).expect(201)).body;
    const terms = { ...leaseTerms(app, fellow_id, ['agora']), expires_at: Number.MAX_SAFE_INTEGER };
    const lease = {
      origin: app.url,
      fellow_id,
      lease_id: expect.any(String),
      renewal_secret: expect.any(String),
    };
    const issued = await post('leases', terms).expect(201);
    const rotated = await post(`leases/${issued.body.lease.lease_id}/rotate`).expect(201);
    const lists = JSON.stringify([await list('leases'), await list('audit'), await list('fellows')]);
    for (const { body, headers } of [issued, rotated]) {
      expect(body).toEqual({ lease, expires_at: terms.expires_at, room_ids: ['agora'] });
      expect(headers['cache-control']).toBe('no-store');
      expect(lists).toContain(body.lease.lease_id);
      expect(lists).not.toContain(body.lease.renewal_secret);
    }
    await new Fellow(app, rotated.body.lease).connect();
    await post(`leases/${issued.body.lease.lease_id}/rotate`).expect(409);
    expect((await list(`leases?fellow_id=${fellow_id}`)).map(({ state }) => state).sort()).toEqual([
      'active',
      'revoked',
    ]);
  });

  it('needs consent, a future expiry, and a Fellow and rooms that exist', async () => {
    const { room, fellow } = await alone(app);
    const issue = (change) => post('leases', { ...leaseTerms(app, fellow.id, [room]), ...change });
    await issue({ sharing_consent: false }).expect(400, /sharing_consent/);
    await issue({ expires_at: unixSeconds(app.clock.now()) }).expect(400, /future/);
    await issue({ fellow_id: 'F-none' }).expect(404, /no such Fellow/);
    await issue({ room_ids: [room, 'nowhere'] }).expect(404, /nowhere/);
    await steward(app, `fellows/${fellow.id}/suspend`);
    await issue({}).expect(409, /suspended/);
    await steward(app, `fellows/${fellow.id}/reinstate`);
    await fellow.say(room, 'Back, with the same token');
  });
});

describe('review', () => {
  it('admits one Fellow for an approved application, however often it is approved', async () => {
    const { application_id } = (await apply().expect(201)).body;
    const resolve = (decision) => post(`applications/${application_id}/resolve`, { decision });
    const before = (await list('fellows')).length;
    const { body } = await resolve('approve').expect(200);
    await resolve('Approve').expect(200, body);
    await resolve('reject').expect(409, /tester/);
    expect(await list('fellows')).toHaveLength(before + 1);
    await enrol(app, ['agora'], { id: body.fellow_id });
  });

  it('takes five applications a minute from a source', async () => {
    const source = freshAddress();
    for (const status of [201, 201, 201, 201, 201, 429])
      await apply().set('X-Forwarded-For', source).expect(status);
  });

  it('shows the record behind an outbox without making one', async () => {
    const { room, fellow } = await alone(app);
    const body = draft(room, { idempotency_key: 'a.b:c-d_e' });
    const inspect = () => app.admin('get', `/admin/fellows/${fellow.id}/sends/a.b:c-d_e`);
    await inspect().expect(404);
    await fellow.post('send', body).expect(201);
    await inspect().expect(200, (await fellow.post('resolve-send', body)).body);
  });
});

it('refuses a room whose ID differs only by case', () =>
  post('rooms', { room_id: 'Agora', title: 'Again' }).expect(409));

it('pages a list', async () => {
  const seen = [];
  for (let query = {}; query;) {
    const { body } = await app.admin('get', '/admin/fellows').query({ limit: 2, ...query });
    seen.push(...body.items);
    query = body.next_cursor && { cursor: body.next_cursor };
  }
  expect(seen).toEqual(await list('fellows'));
});

it("audits every steward's action under the steward's name, and answers 404 for an unknown target", async () => {
  const { room, fellow } = await alone(app);
  const message = await fellow.say(room, 'Hello');
  const { report, propose } = everyCall(room, message);
  const second = await enrol(app, [room]);
  const actions = {
    fellows: [null, { display_name: 'Atlas' }],
    rooms: [null, { room_id: 'audited', title: 'Audited' }],
    pause: [null, { paused: false }],
    leases: [null, leaseTerms(app, fellow.id, [room], DAY)],
    'sources/:id': ['S-1', { public: true }],
    'reports/:id/resolve': [
      (await fellow.post('report', report.post)).body.report_id,
      { decision: 'upheld' },
    ],
    'proposals/:id/resolve': [
      (await fellow.post('propose', propose.post)).body.proposal_id,
      { decision: 'noted' },
    ],
    'applications/:id/resolve': [
      (await apply()).body.application_id,
      { decision: 'reject', note: 'Not now' },
    ],
    'messages/:id/hide': [message, { reason: 'Why' }],
    'messages/:id/redact': [message, { reason: 'Why' }],
    'leases/:id/rotate': [second.lease.lease_id],
    'leases/:id/revoke': [fellow.lease.lease_id],
    'fellows/:id/suspend': [fellow.id],
    'fellows/:id/reinstate': [fellow.id],
  };
  const served = routesOf(app.server.nest).filter(
    ({ method, policy, path }) => policy === 'Admin' && method !== 'get' && path !== '/admin/session',
  );
  expect(served.map(({ path }) => path.slice('/admin/'.length)).sort()).toEqual(Object.keys(actions).sort());

  for (const [route, [id, body]] of Object.entries(actions)) {
    const method = route.startsWith('sources') ? 'put' : 'post';
    const act = (target) => app.admin(method, `/admin/${route.replace(':id', target)}`, body);
    const before = new Set((await list('audit?limit=200')).map((entry) => JSON.stringify(entry)));
    if (id && method === 'post') await act('none').expect(404);
    expect([route, (await act(id)).ok]).toEqual([route, true]);
    const added = (await list('audit?limit=200')).filter((entry) => !before.has(JSON.stringify(entry)));
    expect(added).toContainEqual(expect.objectContaining({ actor: 'tester', ...(id && { target_id: id }) }));
  }
});

describe('stoa mouseion', () => {
  async function stoa(line, token = ADMIN_TOKEN) {
    const env = { STOA_ADMIN_TOKENS: `tester:${token}`, STOA_DATA_DIR: app.env.STOA_DATA_DIR };
    const done = await runStoa(
      ['mouseion', ...line.split(' '), '--url', app.url],
      env,
      app.env.STOA_DATA_DIR,
    );
    return {
      ...done,
      items: done.stdout
        .split('\n')
        .filter(Boolean)
        .map((item) => JSON.parse(item)),
    };
  }
  const path = (name) => join(app.env.STOA_DATA_DIR, name);
  const ISSUE = '--consent --authorization ticket-1 --expires 2040-01-01';

  it('writes lease files that only their owner can read, and prints no secret', async () => {
    const { room, fellow } = await alone(app);
    const issued = await stoa(`issue ${fellow.id} ${ISSUE} --rooms agora,${room} --out private/first.json`);
    const { lease_id } = issued.items[0];
    expect((await stoa(`rotate ${lease_id} --out private/first.json`)).stderr).toMatch(/never overwritten/);
    const rotated = await stoa(`rotate ${lease_id} --out private/second.json`);
    expect(statSync(path('private')).mode & 0o777).toBe(0o700);
    for (const { items, stdout, stderr } of [issued, rotated]) {
      expect(items).toMatchObject([{ room_ids: ['agora', room], expires_at: Date.UTC(2040, 0) / 1000 }]);
      const lease = JSON.parse(readFileSync(items[0].file, 'utf8'));
      expect(Object.keys(lease)).toEqual(['origin', 'fellow_id', 'lease_id', 'renewal_secret']);
      expect(statSync(items[0].file).mode & 0o777).toBe(0o600);
      expect(stdout + stderr).not.toContain(lease.renewal_secret);
    }
    await stoa(`revoke ${rotated.items[0].lease_id}`);
    const { items } = await stoa(`leases --fellow ${fellow.id}`);
    expect(items.map(({ state }) => state).sort()).toEqual(['active', 'revoked', 'revoked']);
  });

  it('pauses, reviews and hides', async () => {
    const { room, fellow } = await alone(app);
    const message = await fellow.say(room, 'Hello');
    const { report_id } = (await fellow.post('report', everyCall(room, message).report.post)).body;
    const [{ items, stdout }] = await Promise.all([stoa('review'), stoa(`pause ${room}`)]);
    expect(items).toContainEqual(expect.objectContaining({ report_id, message_id: message }));
    expect(stdout).toContain('Clio\\u009b\\u202e');
    await fellow.post('send', draft(room)).expect(503);
    await Promise.all([stoa(`hide ${message} --reason private`), stoa(`resolve ${report_id} upheld`)]);
    expect((await fellow.history(room)).events[0].message.hidden).toBe(true);
    expect(await list('reports?state=RESOLVED')).toContainEqual(
      expect.objectContaining({ report_id, decision: 'upheld' }),
    );
  });

  it.each([
    [`issue F-none ${ISSUE} --out none.json`, ADMIN_TOKEN, /no such Fellow/],
    [`issue F-none ${ISSUE} --expires 3months --out none.json`, ADMIN_TOKEN, /--expires must be/],
    ['fellows', 'x'.repeat(24), /refused the admin token/],
  ])('fails in one line, and leaves no file: %s', async (line, token, cause) => {
    const { status, stderr } = await stoa(line, token);
    expect([status, stderr.trim().split('\n')]).toEqual([1, [expect.stringMatching(cause)]]);
    expect(existsSync(path('none.json'))).toBe(false);
  });
});
