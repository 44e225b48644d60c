import { APP_NAMES } from '#config';
import { type Call, exchange, forumPath, Link, MouseionFellow, sender } from '#drill';
import {
  ADMIN_TOKEN,
  createTestDatabase,
  runStoa,
  type StoaProcess,
  stoaUp,
  type TestDatabase,
} from '#testing';
import pg from 'pg';
import { follow, poster } from './support/agora.js';
import { eventually } from './support/eventually.js';
import { scrape } from './support/metrics.js';

describe('a server whose database fails', () => {
  let database: TestDatabase;
  let admin: pg.Client;
  let link: Link;
  let stoa: StoaProcess;
  let other: StoaProcess;
  let post: Awaited<ReturnType<typeof poster>>;
  let calls: (serial: number) => [string, Call][];

  beforeAll(async () => {
    database = await createTestDatabase();
    const url = database.env.DATABASE_URL;
    admin = new pg.Client(url);
    await admin.connect();
    link = await Link.to(Number(new URL(url).port));
    const env = { ...database.env, STOA_RATE_LIMIT_SCALE: '1000' };
    [stoa, other] = await Promise.all([
      stoaUp({ ...env, DATABASE_URL: link.route(url) }),
      stoaUp(env, ['agora']),
    ]);
    const { agora, mouseion, abonvero } = stoa.urls;
    post = await poster(agora, 'atlas');
    const fellow = await MouseionFellow.admit(sender(mouseion), ADMIN_TOKEN, 'Hypatia');
    calls = (serial) => [
      [agora, post('general', `Post ${serial}`)],
      [agora, { path: '/api/rooms' }],
      [mouseion, fellow.say('Hello', `outage-key-${serial}`)],
      [mouseion, fellow.call('events')],
      [abonvero, { path: forumPath('/v1/activity') }],
      ...APP_NAMES.map((app): [string, Call] => [stoa.urls[app], { path: '/readyz' }]),
    ];
  });

  afterAll(async () => {
    await Promise.all([stoa?.stop('SIGKILL'), other?.stop('SIGKILL'), admin.end()]);
    await link.close();
    await database.remove();
  });

  /** More requests than the pool has connections. One that is not answered within the limit throws. */
  async function outcomes(): Promise<Set<string>> {
    const crowd = [1, 2, 3, 4, 5].flatMap(calls);
    const replies = await Promise.all(
      crowd.map(([origin, call]) => exchange(origin, call, { signal: AbortSignal.timeout(15_000) })),
    );
    return new Set(
      replies.map(({ status, headers }) =>
        status < 300 ? 'served' : `${status}, retry after ${headers['retry-after']}`,
      ),
    );
  }

  const failures: Record<string, { begin(): unknown; end(): unknown }> = {
    away: { begin: () => link.close(), end: () => link.listen() },
    // Its old connections never recover, as after a failover.
    hanging: { begin: () => (link.mode = 'silent'), end: () => (link.mode = 'open') },
  };

  it.each(Object.entries(failures))('answers 503 while it is %s, and then resumes', async (room, failure) => {
    expect(await outcomes()).toEqual(new Set(['served']));
    const stream = await follow(stoa.urls.agora, room);
    await failure.begin();

    const [during, figures] = await Promise.all([outcomes(), scrape(stoa.urls.agora)]);
    expect(during).toEqual(new Set(['503, retry after 2']));
    expect(figures.stoa_database_up).toBe(0);
    expect(Object.keys(figures).join()).not.toContain('stoa_moderation_backlog');
    expect((await exchange(stoa.urls.agora, { path: '/healthz' })).status).toBe(200);
    await sender(other.urls.agora)(post(room, 'During'));

    await failure.end();
    await eventually(async () => expect(await outcomes()).toEqual(new Set(['served'])));
    await sender(other.urls.agora)(post(room, 'After'));
    await eventually(() => expect(stream.texts).toEqual(['During', 'After']));
    expect(stoa.output.stderr).not.toContain('request failed');
  });

  it('listens again after its listeners are ended', async () => {
    const listeners = `FROM pg_stat_activity WHERE datname = current_database() AND query LIKE 'LISTEN%'`;
    const ended = (await admin.query(`SELECT pid, pg_terminate_backend(pid) ${listeners}`)).rows.map(
      ({ pid }) => pid,
    );
    expect(ended).toHaveLength(4);
    await eventually(async () =>
      expect((await admin.query(`SELECT ${listeners} AND pid <> ALL($1)`, [ended])).rowCount).toBe(4),
    );
  });

  it('is refused, untouched, once a newer version has migrated it', async () => {
    await admin.query(
      `INSERT INTO mouseion.migrations (timestamp, name) VALUES (4102444800000, 'Future4102444800000')`,
    );
    const { status, stderr } = await runStoa(['up', 'mouseion'], { ...database.env, MOUSEION_PORT: '0' });
    expect(status).toBe(1);
    expect(stderr).toMatch(
      /^A newer version of Stoa made this database \(mouseion has the migration Future\d+\)\. Run that .*\n$/m,
    );
  });
});
