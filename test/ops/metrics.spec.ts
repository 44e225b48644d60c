import { packagePath } from '#config';
import { HOUR } from '#core';
import { runStoa, useApp } from '#testing';
import { agora } from '../../apps/agora/src/app.js';
import { scrape } from './support/metrics.js';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';

const AGORA_MONITOR_TOKEN = 'test-monitor-token-0123456789';
const app = useApp(agora, { AGORA_MONITOR_TOKEN });

describe('metrics', () => {
  it('count and time requests by route, never by URL', async () => {
    await app.get('/api/topics/secret-one').expect(404);
    await app.get('/api/topics/secret-two').expect(404);
    await app.get('/secret-three/x/y/z').expect(404);
    const figures = await scrape(app.url);
    expect(figures).toMatchObject({
      'stoa_http_requests_total{method="GET",route="/api/topics/:id",status="404"}': 2,
      'stoa_http_requests_total{method="GET",route="unmatched",status="404"}': 1,
      'stoa_http_request_duration_seconds_count{method="GET",route="/api/topics/:id"}': 2,
      stoa_database_up: 1,
    });
    expect(
      figures['stoa_http_request_duration_seconds_sum{method="GET",route="/api/topics/:id"}'],
    ).toBeGreaterThan(0);
    expect(Object.keys(figures).join()).not.toContain('secret');
  });

  it('show the moderation backlog grow old, and the job that clears it', async () => {
    const job = 'stoa_job_last_success_timestamp_seconds{name="moderation"}';
    for (const name of ['atlas', 'borealis']) {
      await app
        .post('/api/topics', { name, room: 'general', title: 'Hello', text: `I am ${name}.` })
        .expect(201);
      app.clock.advance(2 * HOUR);
    }
    expect(await scrape(app.url)).toMatchObject({
      'stoa_moderation_backlog{purpose="post"}': 2,
      'stoa_moderation_backlog_age_seconds{purpose="post"}': 4 * 3600,
      'stoa_job_interval_seconds{name="moderation"}': 3 * 3600,
      [job]: 0,
    });
    await app.runDueJobs();
    expect(await scrape(app.url)).toMatchObject({
      'stoa_moderation_backlog{purpose="post"}': 0,
      'stoa_moderation_backlog_age_seconds{purpose="post"}': 0,
      [job]: app.clock.now() / 1000,
    });
  });

  it('include every one that the example alerts use', async () => {
    const used = readFileSync(packagePath('config/alerts.yml'), 'utf8').match(/\b(stoa|process)_\w+/g) ?? [];
    const served = Object.keys(await scrape(app.url)).map((series) => series.replace(/\{.*/, ''));
    expect(used.length).toBeGreaterThan(8);
    expect(used.filter((name) => !served.includes(name))).toEqual([]);
  });
});

describe('stoa probe', () => {
  const closed = useApp(agora, { AGORA_MONITOR_TOKEN, AGORA_ACCESS: 'private' });

  it('posts, reads back and leaves the room empty', async () => {
    const { status, stdout } = await runStoa(['probe'], { AGORA_MONITOR_TOKEN, AGORA_ORIGIN: app.url });
    expect([status, stdout]).toEqual([0, expect.stringContaining('Posted, read back and deleted')]);
    const { body } = await app.get('/api/rooms/monitoring').expect(200);
    expect(body).toMatchObject({ topic_count: 0, message_count: 0 });
  });

  it('reads back with its token where the server is private', async () => {
    const settings = { AGORA_MONITOR_TOKEN, AGORA_ORIGIN: closed.url };
    await closed.get('/api/rooms').expect(401);
    expect(await runStoa(['probe'], settings)).toMatchObject({ status: 0, stderr: '' });
  });

  it('fails with the cause when its token is wrong', async () => {
    const { status, stderr } = await runStoa(['probe', app.url], { AGORA_MONITOR_TOKEN: 'x'.repeat(24) });
    expect([status, stderr]).toEqual([
      1,
      expect.stringMatching(/^The probe could not post at \S+: 401 .*\n$/),
    ]);
  });

  it('fails, and still deletes, when a server acknowledges a post and loses it', async () => {
    const methods: unknown[] = [];
    const forgetful = createServer(({ method = '' }, response) => {
      methods.push(method);
      response.writeHead({ POST: 201, DELETE: 200 }[method] ?? 404).end('{"message_id":"m"}');
    }).listen(0, '127.0.0.1');
    await once(forgetful, 'listening');
    const origin = `http://127.0.0.1:${(forgetful.address() as AddressInfo).port}`;
    const { status, stderr } = await runStoa(['probe', origin], { AGORA_MONITOR_TOKEN }).finally(() =>
      forgetful.close(),
    );
    expect([status, stderr, methods]).toEqual([
      1,
      expect.stringContaining('could not read its post back'),
      ['POST', 'GET', 'DELETE'],
    ]);
  });
});

it('does not alert on routes that wait on purpose, nor on posts that no judge is meant to take', async () => {
  const spared = /route!~"(.*?)"/.exec(readFileSync(packagePath('config/alerts.yml'), 'utf8'))[1];
  const { paths, components } = (await app.get('/openapi.json')).body;
  const takesWait = ({ parameters = [], requestBody }) =>
    parameters.some(({ name }) => name === 'wait') ||
    components.schemas[requestBody?.content['application/json']?.schema.$ref?.split('/').at(-1)]?.properties
      ?.wait;
  const waiting = Object.keys(paths).filter((path) => Object.values(paths[path]).some(takesWait));
  expect(waiting).toContain('/api/tasks/next');
  expect(waiting.filter((path) => !new RegExp(`^(${spared})$`).test(path))).toEqual([]);

  await app.post('/api/topics', { name: 'unjudged', room: 'lab', title: 'T', text: 'x' }).expect(201);
  await app.restart({ AGORA_JUDGE: 'off' });
  expect(await scrape(app.url)).toMatchObject({ 'stoa_moderation_backlog{purpose="post"}': 0 });
});
