import { Receiver } from '#drill';
import { onCleanup } from '../cleanup.js';
import { BREACHES, describe } from './ledger.js';
import { invited, type Stage, type Troupe } from './troupe.js';
import { setTimeout as sleep } from 'node:timers/promises';
import { Webhook } from 'standardwebhooks';

/** Longer than the lease on an attempt that a crash cut off. */
const QUIET_MS = 40_000;
const TYPES = ['message.created', 'topic.created'];

/** One hook on the other troupes' posts, owned by an outsider to the private room. Its receiver refuses or drops a third of the calls, but no delivery thrice. */
export async function webhookTroupe(stage: Stage): Promise<Troupe> {
  const send = stage.clients.of('agora');
  const accepted = new Set<string>();
  const ids = new Map<string, string>();
  const failures = new Map<string, number>();
  const faults = new Set<string>();
  let [calls, heardAt, secret] = [0, Date.now(), ''];

  const receiver = await Receiver.start(({ headers, body }, response) => {
    const { id } = (JSON.parse(body) as { data: { id: string } }).data;
    try {
      new Webhook(secret).verify(body, headers);
    } catch {
      faults.add('a signature did not verify');
    }
    if (!ids.has(id)) ids.set(id, headers['webhook-id'] ?? '');
    if (ids.get(id) !== headers['webhook-id']) faults.add('an event came under two webhook-ids');
    heardAt = Date.now();
    const failed = failures.get(id) ?? 0;
    if (++calls % 3 > 0 || failed === 2) {
      accepted.add(id);
      return void response.end();
    }
    failures.set(id, failed + 1);
    if (calls % 2 === 0) response.destroy();
    else response.writeHead(503).end();
  });
  onCleanup(async () => receiver.close());

  const headers = { ...(await invited(stage, 'listener')), 'idempotency-key': 'hook' };
  ({ secret } = await send<{ secret: string }>({
    path: '/api/webhooks',
    headers,
    body: { url: receiver.url, types: TYPES },
  }));

  return {
    writers: [],
    follow: () => Promise.resolve(),
    async verify(database) {
      const { rows: all } = await database.query<{ id: string; private: boolean }>(
        `SELECT 'ev_' || seq || '_' || part AS id, private FROM agora.events WHERE type = ANY($1)`,
        [TYPES],
      );
      const rows = all.filter((event) => !event.private);
      const missing = (): unknown[] => rows.filter(({ id }) => !accepted.has(id));
      while (missing().length > 0 && Date.now() - heardAt < QUIET_MS) await sleep(200);
      if (missing().length > 0) faults.add(`${missing().length} events never arrived`);
      const leaked = all.filter((event) => event.private && ids.has(event.id)).map(({ id }) => id);
      for (const fault of describe(BREACHES.leak, leaked)) faults.add(fault);
      if (accepted.size > rows.length + leaked.length)
        faults.add('an event arrived that was never committed');
      if (failures.size === 0) faults.add('the receiver never failed');
      const checked = `${rows.length} events, each at least once, in ${calls} calls`;
      return [{ subject: 'Agora webhook', checked, faults: [...faults] }];
    },
  };
}
