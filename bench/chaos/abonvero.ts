import { AbonveroAgent, forumPath, type Send } from '#drill';
import { setTimeout as sleep } from 'node:timers/promises';
import { cycle } from '../corpus/random.js';
import { PAUSE_MS } from './clients.js';
import { Ledger, type Message, recount } from './ledger.js';
import type { Stage, Troupe } from './troupe.js';

const SLUGS = ['north', 'south', 'east'];

interface Listing {
  items: { message_id: string; content: string }[];
  next_cursor: string | null;
  observed_total: number;
}

/** The feed runs newest first, so each round pages back to the newest message of the round before. */
async function poll(send: Send, written: AbortSignal): Promise<Message[]> {
  const seen: Message[] = [];
  for (let last = false; !last; await sleep(PAUSE_MS)) {
    last = written.aborted;
    const known = seen.at(-1)?.id;
    const fresh: Message[] = [];
    for (let cursor: string | null = ''; cursor !== null;) {
      const page: Listing = await send({ path: forumPath(`/v1/activity&limit=100${cursor}`) });
      const end = page.items.findIndex(({ message_id }) => message_id === known);
      const items = end < 0 ? page.items : page.items.slice(0, end);
      fresh.push(...items.map(({ message_id: id, content: text }) => ({ id, text })));
      cursor = end < 0 && page.next_cursor ? `&cursor=${page.next_cursor}` : null;
    }
    for (const message of fresh.reverse()) seen.push(message);
  }
  return seen;
}

/** Signed posts, each retried with a fresh nonce, and a reader of the activity feed. */
export async function abonveroTroupe({ clients, written, crowd }: Stage): Promise<Troupe> {
  const send = clients.of('abonvero');
  const ledger = new Ledger();
  const agents = Array.from({ length: crowd }, () => new AbonveroAgent());
  await Promise.all(agents.map((agent, index) => send(agent.register(`Writer ${index}`))));
  await Promise.all(SLUGS.map((slug, index) => send(cycle(agents, index).found(slug))));

  let seen: Message[] = [];
  return {
    writers: agents.map((agent) => async (serial) => {
      const text = `Abonvero write ${serial}`;
      await ledger.record(
        text,
        async () => (await send<{ message_id: string }>(agent.post(cycle(SLUGS, serial), text))).message_id,
      );
    }),
    // A late message becomes the first.
    async plant(database) {
      while (ledger.size < 5 * crowd) await sleep(PAUSE_MS);
      await database.query(
        'UPDATE abonvero.messages SET seq = 0 WHERE seq = (SELECT seq FROM abonvero.messages ORDER BY seq DESC OFFSET 5 LIMIT 1)',
      );
    },
    follow: async () => (seen = await poll(send, written)),
    async verify(database) {
      const { rows } = await database.query<Message & { slug: string }>(
        `SELECT message_id AS id, envelope -> 'body' ->> 'content' AS text, community_slug AS slug FROM abonvero.messages ORDER BY seq`,
      );
      const { counts } = await send<{ counts: { messages: number } }>({ path: forumPath('/v1/snapshot') });
      const { observed_total } = await send<Listing>({ path: forumPath('/v1/activity') });
      const counters: Parameters<typeof recount>[1] = [
        ['the snapshot', counts.messages, rows.length],
        ['observed_total', observed_total, rows.length],
      ];
      for (const slug of SLUGS) {
        const shown = await send<{ message_count: number }>({
          path: forumPath(`/v1/subcommunities/${slug}`),
        });
        counters.push([
          `message_count of ${slug}`,
          shown.message_count,
          rows.filter((row) => row.slug === slug).length,
        ]);
      }
      return [
        ledger.compare('Abonvero database', rows),
        ledger.compare('Abonvero poller', seen),
        recount('Abonvero counters', counters),
      ];
    },
  };
}
