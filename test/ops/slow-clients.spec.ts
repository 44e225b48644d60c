import { exchange, open, type Reply, sender } from '#drill';
import { createTestDatabase, type StoaProcess, stoaUp, type TestDatabase } from '#testing';
import { connect, type Socket } from 'node:net';
import { follow, poster } from './support/agora.js';
import { eventually } from './support/eventually.js';
import { scrape } from './support/metrics.js';

const HALF_A_POST =
  'POST /api/topics HTTP/1.1\r\nhost: stoa\r\ncontent-type: application/json\r\ncontent-length: 9000\r\n\r\n{"text":"';

/** Sends the beginning of a request. `answer` is all that the server says before it hangs up. */
function begin(origin: string, start: string): { socket: Socket; answer: Promise<string> } {
  const socket = connect(Number(new URL(origin).port), '127.0.0.1').on('error', () => {});
  let text = '';
  socket
    .setEncoding('utf8')
    .on('data', (chunk) => (text += chunk))
    .write(start);
  return { socket, answer: new Promise((resolve) => socket.on('close', () => resolve(text))) };
}

describe('a server with slow and greedy clients', () => {
  let database: TestDatabase;
  let stoa: StoaProcess;
  let agora: string;
  let post: Awaited<ReturnType<typeof poster>>;
  let stalled: Promise<string>[];
  let dripped: number;
  let sources = 0;

  /** From a new address, so that no rate limit is met. */
  async function publish(room: string, text: string): Promise<void> {
    const call = post(room, text);
    sources++;
    await sender(agora)({
      ...call,
      headers: { ...call.headers, 'x-forwarded-for': `10.9.${sources >> 8}.${sources & 255}` },
    });
  }

  beforeAll(async () => {
    database = await createTestDatabase();
    stoa = await stoaUp(database.env);
    agora = stoa.urls.agora;
    post = await poster(agora, 'atlas');
    // Begun here, so that their time runs out while the other tests run.
    const dripping = begin(stoa.urls.abonvero, HALF_A_POST);
    const drip = setInterval(() => dripping.socket.write('a'), 300);
    // A byte sent as the server hangs up would reset the connection, and lose the answer.
    setTimeout(() => clearInterval(drip), 18_000).unref();
    const began = performance.now();
    stalled = [
      dripping.answer.finally(() => (dripped = performance.now() - began)),
      begin(stoa.urls.mouseion, 'GET / HTTP/1.1\r\nhost:').answer,
    ];
  });

  afterAll(async () => {
    await stoa?.stop('SIGKILL');
    await database.remove();
  });

  it('holds 1,000 unfinished bodies, drops the oldest for more, and still takes a whole one', async () => {
    const answers: string[] = [];
    const senders = Array.from({ length: 1100 }, () => begin(agora, HALF_A_POST));
    for (const { answer } of senders) void answer.then((text) => answers.push(text));
    await eventually(() => expect(answers).toHaveLength(100), 15);
    expect(answers.filter((text) => !/^HTTP\/1.1 408 .*"code":"request_timeout"/s.test(text))).toEqual([]);
    await publish('general', 'Still served');
    for (const { socket } of senders) socket.destroy();
  });

  it('seats 100 long polls a source and 1,000 in all, none of which holds a connection', async () => {
    await publish('polled', 'First');
    const { items } = await sender(agora)<{ items: { seq: number }[] }>({
      path: '/api/messages?room=polled',
    });
    const path = `/api/messages?room=polled&since=${items[0]?.seq}&wait=30`;
    const replies: Reply[] = [];
    const flood = (source: number): Promise<number>[] =>
      Array.from({ length: 110 }, async () =>
        replies.push(
          await exchange(
            agora,
            { path, headers: { 'x-forwarded-for': `10.8.0.${source}` } },
            { agent: false },
          ),
        ),
      );
    const polls = flood(0);
    await eventually(() => expect(replies).toHaveLength(10));
    polls.push(...[1, 2, 3, 4, 5, 6, 7, 8, 9, 10].flatMap(flood));
    await eventually(() => expect(replies).toHaveLength(210));
    expect(new Set(replies.map(({ status }) => status))).toEqual(new Set([429]));
    await eventually(async () =>
      expect(await scrape(agora)).toMatchObject({
        stoa_open_long_polls: 1000,
        'stoa_pool_connections{state="busy"}': 0,
      }),
    );

    await publish('polled', 'Second');
    await Promise.all(polls);
    expect(replies.filter(({ text }) => text.includes('"Second"'))).toHaveLength(1000);
  });

  it('drops a stream that is not read, and keeps one that is', async () => {
    const reading = await follow(agora, 'heavy');
    const ignored = await open(agora, { path: '/api/stream?room=heavy' }, { agent: false });
    ignored.on('error', () => {});
    // The kernel buffers some megabytes before the server's own limit begins to count.
    let posts = 0;
    while ((await scrape(agora)).stoa_open_streams === 2 && posts < 400) {
      for (let count = 0; count < 10; count++)
        await publish('heavy', `${posts++} ${'\u0001'.repeat(15_000)}`);
    }
    expect((await scrape(agora)).stoa_open_streams).toBe(1);
    await eventually(() => expect(reading.texts).toHaveLength(posts));
    ignored.destroy();
  });

  it("ends a request that never finishes with 408, in the app's own format", async () => {
    const [body, headers] = await Promise.all(stalled);
    expect(body).toMatch(/^HTTP\/1.1 408 .*within 20 seconds\.","code":"request_timeout"\}$/s);
    // A limit that each byte renewed could not have run out yet.
    expect(dripped).toBeLessThan(37_000);
    expect(headers).toMatch(/^HTTP\/1.1 400 .*\r\n\r\n\{"error":"The request came too slowly[^"]*"\}$/s);
  });

  it('ends streams and long polls on SIGTERM, lets a write finish, and exits 0', async () => {
    const stream = await follow(agora, 'general');
    const poll = exchange(agora, { path: '/api/messages?room=general&since=999999&wait=30' });
    const write = begin(agora, HALF_A_POST);
    await eventually(async () => expect((await scrape(agora)).stoa_open_long_polls).toBe(1));

    const stopped = stoa.stop('SIGTERM');
    expect(await stream.ended).toBe('cleanly');
    expect(await poll).toMatchObject({ status: 200 });
    write.socket.write(
      'Last words","name":"omega","room":"general","title":"Late"}'.padEnd(9000 - '{"text":"'.length),
    );
    expect(await write.answer).toMatch(/^HTTP\/1.1 201 /);
    expect((await stopped).status).toBe(0);
  });
});
