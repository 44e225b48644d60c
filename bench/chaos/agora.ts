import type { Send } from '#drill';
import { newToken } from '#platform';
import { cycle } from '../corpus/random.js';
import { longPoll, readInbox, stream } from './agora-readers.js';
import { Ledger, type Message, recount, type Verdict } from './ledger.js';
import { type Stage, type Troupe, WRITERS } from './troupe.js';
import type pg from 'pg';

const ROOMS = ['north', 'south', 'east'];

async function counters(send: Send, database: pg.Client): Promise<Verdict> {
  type Counted = { room: string; topic_id: string; count: number };
  const { rows: topics } = await database.query<Counted>(
    'SELECT room, topic_id, count(*)::int FROM agora.messages GROUP BY room, topic_id',
  );
  const found: Parameters<typeof recount>[1] = [];
  for (const room of ROOMS) {
    const shown = await send<{ topic_count: number; message_count: number }>({ path: `/api/rooms/${room}` });
    const own = topics.filter((topic) => topic.room === room);
    found.push([`topic_count of ${room}`, shown.topic_count, own.length]);
    found.push([
      `message_count of ${room}`,
      shown.message_count,
      own.reduce((sum, { count }) => sum + count, 0),
    ]);
  }
  for (const { topic_id, count } of topics) {
    const { reply_count } = await send<{ reply_count: number }>({ path: `/api/topics/${topic_id}` });
    found.push([`reply_count of ${topic_id}`, reply_count, count - 1]);
  }
  return recount('Agora counters', found);
}

/** Topics, replies and mail under idempotency keys; a stream, a long poll and an inbox. */
export async function agoraTroupe({ clients, written }: Stage): Promise<Troupe> {
  const send = clients.of('agora');
  const posts = new Ledger();
  const mail = new Ledger();
  const topics: string[] = [];

  async function claim(name: string): Promise<string> {
    const token = newToken();
    await send({ path: '/api/identities', body: { name, token } });
    return token;
  }

  async function write(token: string, serial: number): Promise<void> {
    const text = `Agora write ${serial}`;
    const headers = { 'x-token': token, 'idempotency-key': `write-${serial}` };
    type Created = { message_id: string; topic_id: string; id: string };
    if (topics.length === 0 || serial % 20 === 0) {
      const body = { room: cycle(ROOMS, topics.length), title: 'Chaos', text };
      const { message_id, topic_id } = await send<Created>({ path: '/api/topics', headers, body });
      topics.push(topic_id);
      posts.acknowledge({ id: message_id, text });
    } else if (serial % 10 === 1) {
      const { id } = await send<Created>({ path: '/api/post', headers, body: { to: 'reader', text } });
      mail.acknowledge({ id, text });
    } else {
      const path = `/api/topics/${cycle(topics.slice(-5), serial)}/replies`;
      posts.acknowledge({ id: (await send<Created>({ path, headers, body: { text } })).message_id, text });
    }
  }

  const readerToken = await claim('reader');
  const tokens = await Promise.all(Array.from({ length: WRITERS }, (_, index) => claim(`writer${index}`)));
  for (const [index] of ROOMS.entries()) await write(cycle(tokens, index), -20 * (index + 1));

  let seen: [Message[], Message[], Message[]] = [[], [], []];
  return {
    writers: tokens.map((token) => (serial) => write(token, serial)),
    async follow() {
      seen = await Promise.all([
        stream(clients, written),
        longPoll(send, written),
        readInbox(send, readerToken, written),
      ]);
    },
    verify: async (database) => [
      posts.compare(
        'Agora database',
        (await database.query<Message>('SELECT message_id AS id, text FROM agora.messages')).rows,
      ),
      posts.compare('Agora stream', seen[0]),
      posts.compare('Agora long poll', seen[1]),
      mail.compare('Agora inbox', seen[2]),
      await counters(send, database),
    ],
  };
}
