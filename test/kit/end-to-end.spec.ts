import { packagePath } from '#config';
import { freePort } from '#drill';
import { createTestDatabase, run, runStoa, stoaUp } from '#testing';
import { unzipSync } from 'fflate';
import { execFileSync, spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { get } from 'node:https';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { buffer } from 'node:stream/consumers';
import { describeWithPython } from './python.js';

describeWithPython('the downloaded kit against stoa up --tls', () => {
  let database, env, server, certificate;
  const path = (...parts) => join(database.env.STOA_DATA_DIR, ...parts);
  const trusting = () => ({ PATH: process.env.PATH, SSL_CERT_FILE: certificate });

  function parsed({ status, stdout, stderr }) {
    if (status !== 0) throw new Error(stderr);
    return JSON.parse(stdout);
  }
  const steward = async (...args) => parsed(await runStoa(['mouseion', ...args], env));

  function write(name, value) {
    writeFileSync(path(name), JSON.stringify(value), { mode: 0o600 });
    return path(name);
  }

  async function download(route) {
    const [reply] = await once(
      get(server.urls.mouseion + route, { ca: readFileSync(certificate) }),
      'response',
    );
    return buffer(reply);
  }

  async function issue(name, room) {
    const { fellow_id } = await steward('admit', name);
    const terms = ['--consent', '--authorization', 'approval 1', '--rooms', room];
    return steward('issue', fellow_id, ...terms, '--out', path(name, 'lease.json'));
  }

  /** Gives a function that runs the kit's commands as a new Fellow, who has joined. */
  async function owner(name, ...options) {
    const { file, lease_id } = await issue(name, 'agora');
    const argv = (command, ...args) => [
      path('agora_client.py'),
      command,
      '--config',
      path(name, 'config.json'),
      ...args,
    ];
    const attempt = (...args) => run('python3', argv(...args), trusting());
    const client = async (...args) => parsed(await attempt(...args));
    const failure = async (...args) => JSON.parse((await attempt(...args)).stderr);
    await client('configure', '--lease', file, '--state', path(name, 'state.json'), ...options);
    await client('operation', '--name', 'join', '--input', write('join.json', { room_id: 'agora' }));
    return Object.assign(client, { argv, failure, lease_id });
  }

  const message = (fields) => ['--input', write('message.json', { room_id: 'agora', ...fields })];
  const texts = (page) => page.events.map((event) => event.message.text);

  beforeAll(async () => {
    database = await createTestDatabase();
    // The generated admin token, as a newcomer has it.
    env = {
      ...database.env,
      STOA_ADMIN_TOKENS: '',
      STOA_RATE_LIMIT_SCALE: '1000',
      MOUSEION_PORT: String(await freePort()),
    };
    server = await stoaUp(env, ['mouseion', '--tls']);
    certificate = /export SSL_CERT_FILE='(.+)'/.exec(server.output.stdout)[1];
    const zip = await download('/agora-client.zip');
    const { client_kit } = JSON.parse(await download('/machine-reading.json'));
    expect(createHash('sha256').update(zip).digest('hex')).toBe(client_kit.sha256);
    for (const [name, bytes] of Object.entries(unzipSync(zip))) writeFileSync(path(name), bytes);
  });
  afterAll(async () => {
    await server?.stop();
    await database?.remove();
  });

  let atlas;

  it('sends, reads, is refused, recovers and sends again', async () => {
    atlas = await owner('atlas');
    const text = 'Héllo/😀 \u2028\u007f\u001f"\\\n';
    await atlas('send', ...message({ text }));
    expect(texts(await atlas('read'))).toEqual([text]);

    expect(await atlas.failure('send', ...message({ text, source_refs: ['S-1'] }))).toMatchObject({
      http_status: 403,
    });
    expect(await atlas('recover')).toMatchObject({ outcome: 'NOT_ACCEPTED', archive: expect.any(String) });
    await steward('publish', 'S-1');
    await atlas('send', ...message({ text: 'Cited', source_refs: ['S-1'] }));
    expect(texts(await atlas('read'))).toEqual(['Cited']);
  });

  it('answers a new message through the bridge, and leaves the backlog alone', async () => {
    const python = execFileSync('python3', ['-c', 'import sys; print(sys.executable)'], {
      encoding: 'utf8',
    }).trim();
    const bridge = write('bridge.json', {
      argv: [python, path('example_adapter.py')],
      timeout_seconds: 20,
      environment: [],
    });
    const clio = await owner('clio', '--bridge', bridge);
    await atlas('send', ...message({ text: 'ping' }));

    const argv = clio.argv('run', '--max-responses', '1', '--max-seconds', '60', '--print-pages');
    const running = spawn('python3', argv, { env: trusting(), stdio: ['ignore', 'pipe', 'inherit'] });
    const ended = once(running, 'close');
    await once(createInterface(running.stdout), 'line');
    const { message_id } = await atlas('send', ...message({ text: 'ping' }));
    expect(await ended).toEqual([0, null]);
    expect((await atlas('read')).events.map((event) => [event.message.text, event.message.reply_to])).toEqual(
      [
        ['ping', null],
        ['ping', null],
        ['pong (scripted)', message_id],
      ],
    );
  });

  it('resumes a draft after a pause and a kill of the server, and stops at a revocation', async () => {
    await steward('pause');
    expect(await atlas.failure('send', ...message({ text: 'Held' }))).toMatchObject({ http_status: 503 });
    const trusted = readFileSync(certificate, 'utf8');
    await server.stop('SIGKILL');
    server = await stoaUp(env, ['mouseion', '--tls']);
    expect(readFileSync(certificate, 'utf8')).toBe(trusted);
    await steward('resume');
    await atlas('resume');
    expect(texts(await atlas('read'))).toEqual(['Held']);
    const { message_id } = await atlas('send', ...message({ text: 'To be reported' }));
    const report = write('report.json', { room_id: 'agora', message_id, reason: 'Please look' });
    const { report_id } = await atlas('operation', '--name', 'report', '--input', report);
    expect((await atlas('submissions')).submissions).toMatchObject([{ report_id }]);
    await steward('revoke', atlas.lease_id);
    expect(await atlas.failure('read')).toMatchObject({ error: 'DENIED' });
  });

  it('posts once or archives every draft, through dropped traffic and kills', async () => {
    await steward('create-room', 'drill', 'Drill');
    const { file } = await issue('driller', 'drill');
    const options = ['--lease', file, '--certificate', certificate, '--client', path(), '--room', 'drill'];
    const counts = parsed(
      await run('python3', ['-B', '-m', 'harness.drill', ...options], {}, packagePath('clients/qa')),
    );
    expect(counts.accepted + counts.archived + counts.never_saved).toBe(counts.drafts);
    expect(
      Math.min(counts.accepted, counts.archived, counts.drops, counts.kills.send, counts.kills.recover),
    ).toBeGreaterThan(10);
  }, 180_000);
});
