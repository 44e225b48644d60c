import { APP_NAMES, type AppName } from '#config';
import { type Call, exchange, freePort, MouseionFellow, open, type Reply, type Send, success } from '#drill';
import { ADMIN_TOKEN, createTestDatabase, type StoaProcess, stoaUp, type TestDatabase } from '#testing';
import { collect, poster } from './support/agora.js';
import { type Caddy, startCaddy } from './support/caddy.js';
import { dockerDns } from './support/docker-dns.js';
import { eventually } from './support/eventually.js';
import { scrape } from './support/metrics.js';
import type { RequestOptions } from 'node:http';
import { Agent } from 'node:https';

const REPLICAS = ['127.0.0.2', '127.0.0.3', '127.0.0.4'];

describe('the Caddyfile in front of three replicas', () => {
  let database: TestDatabase;
  let dns: Awaited<ReturnType<typeof dockerDns>>;
  let caddy: Caddy;
  let port: number;
  const replicas: StoaProcess[] = [];
  let post: Awaited<ReturnType<typeof poster>>;

  const originOf = (app: AppName): string => `https://${app}.localhost:${port}`;
  /** Verifies the certificate for the app's name, and connects from the given address. */
  function reach(app: AppName, call: Call, localAddress = '127.0.0.9'): [string, Call, RequestOptions] {
    const agent = new Agent({ ca: caddy.ca, servername: `${app}.localhost`, localAddress });
    const headers = { ...call.headers, host: `${app}.localhost:${port}` };
    return [`https://127.0.0.1:${port}`, { ...call, headers }, { agent }];
  }
  const ask = (...args: Parameters<typeof reach>): Promise<Reply> => exchange(...reach(...args));

  beforeAll(async () => {
    database = await createTestDatabase();
    port = await freePort();
    const origins = Object.fromEntries(
      APP_NAMES.map((app) => [`${app.toUpperCase()}_ORIGIN`, originOf(app)]),
    );
    const env = { ...database.env, ...origins, AGORA_PORT: String(await freePort()) };
    replicas.push(
      ...(await Promise.all(
        REPLICAS.map((STOA_HOST, index) => stoaUp({ ...env, STOA_HOST }, index > 0 ? ['agora'] : [])),
      )),
    );
    const { urls } = replicas[0] as StoaProcess;
    dns = await dockerDns({
      agora: REPLICAS,
      mouseion: REPLICAS.slice(0, 1),
      abonvero: REPLICAS.slice(0, 1),
    });
    const upstreamPorts = Object.fromEntries(APP_NAMES.map((app) => [app, new URL(urls[app]).port]));
    caddy = await startCaddy({
      folder: database.env.STOA_DATA_DIR,
      origins,
      port,
      dnsPort: dns.port,
      upstreamPorts,
    });
    post = await poster(urls.agora, 'atlas');
  });

  afterAll(async () => {
    await Promise.all([...replicas.map((replica) => replica.stop()), caddy?.stop()]);
    dns?.close();
    await database.remove();
  });

  it.each(APP_NAMES)('serves %s on its own HTTPS origin', async (app) => {
    const { text, headers } = await ask(app, { path: '/openapi.json' });
    const { info, servers } = JSON.parse(text);
    expect([info.title.toLowerCase(), servers]).toEqual([app, [{ url: originOf(app) }]]);
    expect(headers['strict-transport-security']).toBe('max-age=31536000');
  });

  it("passes Mouseion's Origin check", async () => {
    const send: Send = async (call) => success(call as Call, await ask('mouseion', call as Call));
    const fellow = await MouseionFellow.admit(send, ADMIN_TOKEN, 'Hypatia');
    expect(fellow.lease.origin).toBe(originOf('mouseion'));
    expect((await ask('mouseion', fellow.say('Hello', 'through-caddy'))).status).toBe(201);
  });

  it('limits each real address across all replicas, whatever it claims to be', async () => {
    const statuses: number[] = [];
    for (let count = 1; count <= 11; count++) {
      const call = post('limited', `Post ${count}`);
      Object.assign(call.headers ?? {}, { 'x-forwarded-for': `198.51.100.${count}` });
      statuses.push((await ask('agora', call, '127.0.0.10')).status);
    }
    expect(statuses).toEqual([...Array(10).fill(201), 429]);
    expect((await ask('agora', post('limited', 'From next door'), '127.0.0.11')).status).toBe(201);
    for (const { urls } of replicas) {
      const figures = await scrape(urls.agora);
      expect(
        figures['stoa_http_requests_total{method="POST",route="/api/topics",status="201"}'],
      ).toBeGreaterThan(1);
    }
  });

  it('passes on each event while the stream is open, and frees its seat when the reader leaves', async () => {
    const openStreams = async (): Promise<number> =>
      (await Promise.all(replicas.map(({ urls }) => scrape(urls.agora)))).reduce(
        (sum, figures) => sum + (figures.stoa_open_streams ?? NaN),
        0,
      );
    const response = await open(
      ...reach('agora', { path: '/api/stream?room=live', headers: { 'accept-encoding': 'gzip' } }),
    );
    const { texts } = collect(response);
    for (const text of ['One', 'Two', 'Three']) {
      await ask('agora', post('live', text));
      await eventually(() => expect(texts.at(-1)).toBe(text));
    }
    expect(await openStreams()).toBe(1);
    response.destroy();
    await eventually(async () => expect(await openStreams()).toBe(0));
  });

  it('logs a broken stream without its token, query or address', async () => {
    const logged = caddy.log().length;
    const { headers } = post('private', '');
    (await open(...reach('agora', { path: '/api/stream?room=private', headers }, '127.0.0.13'))).destroy();
    await eventually(() => expect(caddy.log().slice(logged)).toContain('incomplete response'));
    expect(caddy.log()).not.toMatch(/stoa_|room=|127\.0\.0\.13/);
  });

  it('routes around a replica that is killed', async () => {
    await replicas[0]?.stop('SIGKILL');
    for (let count = 0; count < 6; count++) {
      expect((await ask('agora', post('survivors', `Post ${count}`), '127.0.0.12')).status).toBe(201);
    }
  });

  it("answers 503 in the app's format when no replica is left", async () => {
    const call = { path: '/healthz' };
    const replies = await Promise.all([ask('mouseion', call), ask('abonvero', call)]);
    expect(
      replies.map(({ status, headers, text }) => [
        status,
        headers['retry-after'],
        Object.keys(JSON.parse(text)),
      ]),
    ).toEqual([
      [503, '2', ['error']],
      [503, '2', ['error', 'code']],
    ]);
  });
});
