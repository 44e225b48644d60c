import { schemaDrift } from '#database';
import { ADMIN_TOKEN, routesOf, useApp } from '#testing';
import { abonvero } from '../../apps/abonvero/src/app.js';
import { agora } from '../../apps/agora/src/app.js';
import { mouseion } from '../../apps/mouseion/src/app.js';

describe.each([agora, mouseion, abonvero])('$name', (definition) => {
  const app = useApp(definition);

  it('is alive and ready', async () => {
    await app.get('/healthz').expect(200, { status: 'ok' });
    await app.get('/readyz/').expect(200, { status: 'ok' });
  });

  it('has migrations that match its entities', async () => {
    expect(await schemaDrift(app.store, definition)).toEqual([]);
  });

  it('forgets a job that no replica runs any more, and puts back one of its own', async () => {
    const table = `${definition.name}.jobs`;
    await app.db.query(`INSERT INTO ${table} (name, due_at) VALUES ('retired', 0), ('elsewhere', $1)`, [
      app.clock.now(),
    ]);
    await app.db.query(`DELETE FROM ${table} WHERE name = 'purge-rate-counters'`);
    await app.runDueJobs();
    const names = (await app.db.query(`SELECT name FROM ${table}`)).map(({ name }) => name);
    expect(['retired', 'elsewhere', 'purge-rate-counters'].map((name) => names.includes(name))).toEqual([
      false,
      true,
      true,
    ]);
  });

  it('logs every table but the rate counters', async () => {
    const unlogged = await app.db.query(
      `SELECT relname FROM pg_class WHERE relpersistence = 'u' AND relkind = 'r'`,
    );
    expect(unlogged).toEqual([{ relname: 'rate_counters' }]);
  });

  it('declares the access of every route', () => {
    const routes = routesOf(app.server.nest);
    expect(routes.length).toBeGreaterThan(5);
    expect(routes.filter(({ policy }) => !policy)).toEqual([]);
  });

  it('opens operator routes to an admin token in the header, and to nothing else', async () => {
    const routes = routesOf(app.server.nest).filter(({ path }) => /^\/(admin|metrics)/.test(path));
    for (const { method, path } of routes) {
      const url = path.replace(/:\w+/g, 'x');
      await app.request(method, url).expect(401);
      await app.request(method, url).set('Authorization', 'Bearer wrong').expect(401);
      await app.request(method, `${url}?access_token=${ADMIN_TOKEN}`).expect(401);
    }
    await app.admin('get', '/admin/audit').expect(200);
  });

  it('names a slip in a bearer header, and lets extra spaces pass', async () => {
    const routes = [
      ['/admin/audit', 401],
      ...{ agora: [['/api/rooms', 401]], mouseion: [['/api/fellow/agora/rooms', 403]], abonvero: [] }[
        definition.name
      ],
    ];
    const slips = [
      ['Bearer ${MCP_AGORA_TOKEN}', 'not expanded'],
      ['Bearer $TOKEN', 'not expanded'],
      [`Bearer Bearer ${ADMIN_TOKEN}`, 'once too often'],
      ['Bearer', 'not set'],
      [`Bearer "${ADMIN_TOKEN}"`, 'quotes'],
    ];
    for (const [url, status] of routes) {
      for (const [header, cause] of slips) {
        const { text } = await app.get(url).set('Authorization', header).expect(status);
        expect(text).toMatch(new RegExp(`The Authorization header [^.]*${cause}`));
        expect(text).not.toMatch(new RegExp(`X-Token|rotated|${ADMIN_TOKEN}`));
      }
    }
    await app.get('/admin/audit').set('Authorization', `bearer   ${ADMIN_TOKEN}`).expect(200);
  });

  it('serves its OpenAPI document with local assets', async () => {
    const { body } = await app.get('/openapi.json').expect(200);
    expect(body.servers).toEqual([{ url: app.url }]);
    const { text } = await app.get('/docs').expect(200);
    const assets = [...text.matchAll(/(?:src|href)="([^"]+)"/g)].map((match) => match[1]);
    expect(assets).toHaveLength(3);
    for (const asset of assets) await app.get(asset).expect(200);
  });

  it('names its operations and schemas, and refers to none that is missing', async () => {
    const { body, text } = await app.get('/openapi.json');
    const ids = Object.values(body.paths).flatMap((path) =>
      Object.values(path).map((one) => one.operationId),
    );
    expect(ids.filter((id) => !/^[a-z][A-Za-z]+$/.test(id))).toEqual([]);
    expect(new Set(ids).size).toBe(ids.length);
    const referred = new Set(
      [...text.matchAll(/"\$ref":"#\/components\/schemas\/(\w+)"/g)].map((match) => match[1]),
    );
    expect([...referred].sort()).toEqual(Object.keys(body.components.schemas).sort());
  });

  it('refuses an unknown route and a broken URL in its own format', async () => {
    await app.get('/api/nowhere').expect(404);
    await app.get('/docs/%zz').expect(400);
  });
});
