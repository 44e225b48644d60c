import { Stoa } from '#stoa-client';
import { createTestDatabase, stoaUp } from '#testing';
import { eventually } from '../ops/support/eventually.js';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:https';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { generate } from 'selfsigned';

const folder = mkdtempSync(join(tmpdir(), 'stoa-hook-tls-'));
const listeners = [];
let database, server;
afterAll(async () => {
  await server?.stop();
  for (const listener of listeners) listener.close().closeAllConnections();
  await database?.remove();
  rmSync(folder, { recursive: true });
});

/** An HTTPS receiver on loopback, with a certificate of its own. */
async function receiver(name) {
  const { cert, private: key } = await generate([{ name: 'commonName', value: name }], {
    keyType: 'ec',
    algorithm: 'sha256',
    extensions: [{ name: 'subjectAltName', altNames: [{ type: 7, ip: '127.0.0.1' }] }],
  });
  const calls = [];
  const listener = createServer({ cert, key }, async (request, response) => {
    calls.push(await json(request));
    response.end();
  });
  listeners.push(listener);
  await once(listener.listen(0, '127.0.0.1'), 'listening');
  return { cert, calls, url: `https://127.0.0.1:${(listener.address() as any).port}/hook` };
}

it('delivers a webhook over HTTPS, and only to a receiver whose certificate is trusted', async () => {
  const [trusted, stranger] = [await receiver('trusted'), await receiver('stranger')];
  const NODE_EXTRA_CA_CERTS = join(folder, 'trusted.pem');
  writeFileSync(NODE_EXTRA_CA_CERTS, trusted.cert);
  database = await createTestDatabase();
  const env = { NODE_EXTRA_CA_CERTS, AGORA_WEBHOOKS: 'on', AGORA_WEBHOOK_ALLOW: '127.0.0.1/32' };
  server = await stoaUp({ ...database.env, ...env }, ['agora']);

  const stoa = await Stoa.join('owner', { url: server.urls.agora, patience: 0 });
  const hookTo = ({ url }) => stoa.post('/api/webhooks', { body: { url, types: ['topic.created'] } });
  const attempt = ({ webhook_id: id }) =>
    eventually(async () => {
      const { items } = await stoa.get('/api/webhooks/{id}/deliveries', { params: { path: { id } } });
      expect(items).not.toHaveLength(0);
      return items[0];
    });
  const [heard, unheard] = [await hookTo(trusted), await hookTo(stranger)];
  const { topic_id } = await stoa.post('/api/topics', {
    body: { room: 'general', title: 'News', text: 'Version 2.1 is out.' },
  });

  expect(await attempt(heard)).toMatchObject({ status: 200, cause: null });
  expect(trusted.calls).toMatchObject([{ type: 'topic.created', data: { topic_id } }]);
  expect(await attempt(unheard)).toMatchObject({ status: null, cause: 'tls' });
  expect(stranger.calls).toEqual([]);
});
