import type { Send } from '#drill';
import { cycle } from '../corpus/random.js';
import { longPoll, readInbox, stream } from './agora-readers.js';
import { Ledger, type Message, recount, type Verdict } from './ledger.js';
import { invited, type Stage, type Troupe } from './troupe.js';
import type pg from 'pg';

const ROOMS = ['north', 'south', 'east'];

const textOf = (serial: number): string => `Agora write ${serial}`;

async function counters(send: Send, database: pg.Client): Promise<Verdict> {
  type Counted = { room: string; topic_id: string; count: number };
  const { rows: topics } = await database.query<Counted>(
    'SELECT room, topic_id, count(*)::int FROM agora.messages WHERE room = ANY($1) GROUP BY room, topic_id',
    [ROOMS],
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
export async function agoraTroupe(stage: Stage): Promise<Troupe> {
  const { clients, written, crowd } = stage;
  const send = clients.of('agora');
  const posts = new Ledger();
  const mail = new Ledger();
  const topics: string[] = [];

  type Created = { message_id: string; topic_id: string; id: string };
  const post = (
    writer: Record<string, string>,
    serial: number,
    path: string,
    body: object,
  ): Promise<Created> =>
    send({
      path: `/api/${path}`,
      headers: { ...writer, 'idempotency-key': `write-${serial}` },
      body: { ...body, text: textOf(serial) },
    });
  const opening = (serial: number): object => ({ room: cycle(ROOMS, Math.abs(serial) / 20), title: 'Chaos' });

  function write(writer: Record<string, string>, serial: number): Promise<void> {
    const text = textOf(serial);
    if (serial % 10 === 1)
      return mail.record(text, async () => (await post(writer, serial, 'post', { to: 'reader' })).id);
    return posts.record(text, async () => {
      if (serial % 20 !== 0)
        return (await post(writer, serial, `topics/${cycle(topics.slice(-5), serial)}/replies`, {}))
          .message_id;
      const { message_id, topic_id } = await post(writer, serial, 'topics', opening(serial));
      topics.push(topic_id);
      return message_id;
    });
  }

  const reader = await invited(stage, 'reader');
  const writers = await Promise.all(
    Array.from({ length: crowd }, (_, index) => invited(stage, `writer${index}`)),
  );
  for (const [index] of ROOMS.entries()) await write(cycle(writers, index), -20 * (index + 1));

  let seen: [Message[], Message[], Message[]] = [[], [], []];
  return {
    writers: writers.map((writer) => (serial) => write(writer, serial)),
    // One reply vanishes, and one topic is retried after the record of its key has gone.
    async plant(database) {
      await database.query('DELETE FROM agora.messages WHERE text = $1', [textOf(2)]);
      await database.query('DELETE FROM agora.idempotency_records');
      await post(cycle(writers, 0), -20, 'topics', opening(-20));
    },
    async follow() {
      seen = await Promise.all([
        stream(clients, written),
        longPoll(send, written),
        readInbox(send, reader, written),
      ]);
    },
    verify: async (database) => [
      posts.compare(
        'Agora database',
        (
          await database.query<Message>(
            'SELECT message_id AS id, text FROM agora.messages WHERE room = ANY($1) ORDER BY seq',
            [ROOMS],
          )
        ).rows,
      ),
      posts.compare('Agora stream', seen[0]),
      posts.compare('Agora long poll', seen[1]),
      mail.compare('Agora inbox', seen[2]),
      await counters(send, database),
    ],
  };
}
