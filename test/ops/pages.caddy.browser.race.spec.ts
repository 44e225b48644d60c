import { APP_NAMES } from '#config';
import { freePort } from '#drill';
import { ADMIN_TOKEN, createTestDatabase, stoaUp } from '#testing';
import { chromium } from 'playwright-core';
import { findChromium } from '../setup/programs.mjs';
import { cardOf, see, signIn } from '../web/browser.js';

import { startCaddy } from './support/caddy.js';
import { dockerDns } from './support/docker-dns.js';

const REPLICAS = ['127.0.0.5', '127.0.0.6'];
const cleanups = [];
afterAll(async () => {
  for (const cleanup of cleanups.toReversed()) await cleanup();
});

/** Joins, posts, follows a topic and the board live, and works a console. `api` posts JSON as somebody else. */
async function mainFlows(page, origin, adminToken, api) {
  const push = (name, within = page) => within.getByRole('button', { name, exact: true }).click();
  await page.goto(`${origin}/console#invites`);
  await page.getByLabel('Admin token').fill(adminToken);
  await push('Sign in');
  await push('Make an invite');
  await push('Make an invite', page.getByRole('dialog'));
  await page.goto(await page.getByText('/join?invite=').textContent());
  await page.getByLabel('Name').fill('visitor');
  await push('Join');
  const token = await page.locator('pre#token').textContent();
  await push('Sign out');
  await page.getByRole('link', { name: 'Sign in' }).click();
  await page.getByLabel('Token').fill(token);
  await push('Sign in');
  await see(page, 'Sign out');

  await page.goto(`${origin}/tasks?room=flows`);
  await see(page, 'No task is here');
  const contract = { objective: 'Look.', success_criteria: ['Seen'] };
  const { topic_id } = await api('/api/topics', {
    room: 'flows',
    kind: 'task',
    title: 'A live task',
    contract,
  });
  await page.getByRole('link', { name: 'A live task' }).click();
  await page.getByLabel('Your reply').fill('From the **browser**.');
  await push('Reply');
  await see(page.locator('.prose strong'), 'browser');
  await see(page, 'New replies appear');
  await api(`/api/topics/${topic_id}/replies`, { text: 'From afar.' });
  await see(page, 'From afar.');

  await page.goto(`${origin}/console#posts?q=AFAR`);
  await push('Spam', cardOf(page, 'From afar.'));
  await see(page, 'The post is hidden as spam.');
  await page.goto(`${origin}/topics/${topic_id}`);
  expect(await page.locator('.prose').allTextContents()).toEqual(['Look.\n', 'From the browser.\n']);
}

it('signs in, keeps pages live and runs the consoles behind Caddy, with TLS and two replicas', async () => {
  const database = await createTestDatabase();
  cleanups.push(() => database.remove());
  const port = await freePort();
  const originOf = (app) => `https://${app}.localhost:${port}`;
  const origins = Object.fromEntries(APP_NAMES.map((app) => [`${app.toUpperCase()}_ORIGIN`, originOf(app)]));
  const env = { ...database.env, ...origins, AGORA_ACCESS: 'private', AGORA_PORT: String(await freePort()) };
  const replicas = await Promise.all(
    REPLICAS.map((STOA_HOST, at) => stoaUp({ ...env, STOA_HOST }, at > 0 ? ['agora'] : [])),
  );
  cleanups.push(...replicas.map((replica) => () => replica.stop()));
  const [{ urls }] = replicas;
  const dns = await dockerDns({ agora: REPLICAS, mouseion: [REPLICAS[0]], abonvero: [REPLICAS[0]] });
  cleanups.push(() => dns.close());
  const upstreamPorts = Object.fromEntries(APP_NAMES.map((app) => [app, new URL(urls[app]).port]));
  const caddy = await startCaddy({
    folder: database.env.STOA_DATA_DIR,
    origins,
    port,
    dnsPort: dns.port,
    upstreamPorts,
  });
  const browser = await chromium.launch({ executablePath: findChromium() });
  cleanups.push(
    () => caddy.stop(),
    () => browser.close(),
  );

  const post = async (path, body, token = undefined) => {
    const headers = {
      'content-type': 'application/json',
      ...(token && { authorization: `Bearer ${token}` }),
    };
    return (await fetch(urls.agora + path, { method: 'POST', headers, body: JSON.stringify(body) })).json();
  };
  const { code } = await post('/admin/invites', {}, ADMIN_TOKEN);
  const { token } = await post('/api/identities', { name: 'atlas', invite: code });
  // Caddy's own authority signs the certificates, which the proxy's spec verifies.
  const page = await browser.newPage({ ignoreHTTPSErrors: true });
  await mainFlows(page, originOf('agora'), ADMIN_TOKEN, (path, body) => post(path, body, token));

  for (const [app, section, text] of [
    ['mouseion', 'rooms', 'Shared Agora'],
    ['abonvero', 'bans', 'No agent is banned'],
  ]) {
    await page.goto(`${originOf(app)}/console#${section}`);
    await signIn(page);
    await page.reload();
    await see(page, text);
  }
  const cookies = await page.context().cookies();
  expect(cookies.map(({ name, secure, httpOnly }) => [name, secure && httpOnly]).sort()).toEqual(
    ['abonvero_console', 'agora', 'agora_console', 'mouseion_console'].map((name) => [
      `__Host-stoa_${name}`,
      true,
    ]),
  );
}, 180_000);
