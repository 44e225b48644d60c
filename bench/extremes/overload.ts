import { connect, type Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { cycle } from '../corpus/random.js';
import { median } from '../report/statistics.js';
import { startStoa } from '../servers.js';
import { topicId } from '../workloads/agora-seed.js';
import {
  call,
  during,
  type Extreme,
  type ExtremeContext,
  type Finding,
  megabytes,
  ms,
  residentBytes,
  timed,
} from './extreme.js';

const HEAP_MB = 384;
const LONGEST_TEXT = 16_000;
const GREEDY = { 'x-forwarded-for': '10.66.0.1' };

async function seedTopic(
  { seeder, corpus }: ExtremeContext,
  topic: string,
  count: number,
  text: string,
): Promise<string> {
  const { name } = cycle(corpus.identities, 0);
  await seeder.posts(
    Array.from({ length: count + 1 }, (_, index) => ({ topic, room: 0, name, text, isFirst: index === 0 })),
  );
  return topicId(topic);
}

const seedHeavyTopic = (context: ExtremeContext, topic: string): Promise<string> =>
  seedTopic(context, topic, 200, '漢'.repeat(LONGEST_TEXT));

function askAndIgnore(origin: string, path: string): Socket {
  const { hostname, port } = new URL(origin);
  const socket = connect(Number(port), hostname)
    .on('error', () => {})
    .pause();
  socket.write(
    `GET ${path} HTTP/1.1\r\nHost: ${hostname}\r\nX-Forwarded-For: 10.66.0.1\r\nLast-Event-ID: 0\r\n\r\n`,
  );
  return socket;
}

/** One source asks for the largest replies and reads none of them. It fails if the process dies or refuses others. */
export const unreadReplies: Extreme = async (context) => {
  const topic = await seedHeavyTopic(context, 'unread');
  const settings = { DATABASE_URL: context.databaseUrl, NODE_OPTIONS: `--max-old-space-size=${HEAP_MB}` };
  const { origins, adminToken, stop } = await startStoa(settings);
  const origin = origins.agora;
  const floods = [
    ['200 unread streams', 200, `/api/stream?topic=${topic}`],
    ['80 unread pages', 80, `/api/topics/${topic}/messages?limit=200`],
  ] as const;
  const findings: Finding[] = [];
  for (const [what, count, path] of floods) {
    const sockets = Array.from({ length: count }, () => askAndIgnore(origin, path));
    const samples = await during(sleep(context.seconds * 3000), async () => ({
      time: await timed(() => call(`${origin}/api/topics/${topicId(1)}/messages?limit=1`)),
      bytes: await residentBytes({ origin, adminToken }),
    }));
    for (const socket of sockets) socket.destroy();
    findings.push([
      `${what} of 48 KB replies, with a ${HEAP_MB} MB heap: memory at most; another's page`,
      `${megabytes(Math.max(...samples.map(({ bytes }) => bytes)))}; ${ms(median(samples.map(({ time }) => time)))}`,
    ]);
  }
  await stop();
  return findings;
};

/** Reads the body without keeping it, so that this process stays free to time the bystander. */
async function drain(url: string): Promise<void> {
  const response = await fetch(url, { headers: GREEDY });
  if (!response.ok) throw new Error(`${url} gave ${response.status}: ${await response.text()}`);
  await response.body?.pipeTo(new WritableStream());
}

/** What one source's costliest reads do to another's small request. */
export const bystander: Extreme = async (context) => {
  const { origin, corpus } = context;
  const heavy = await seedHeavyTopic(context, 'heavy');
  const words = Array.from(
    { length: 32 },
    (_, index) => `term${String.fromCharCode(97 + (index % 26), 97 + (index >> 4))}x`,
  ).join(' ');
  await seedTopic(context, 'wordy', 500, `${words} `.repeat(Math.floor(LONGEST_TEXT / (words.length + 1))));
  await context.database.query('VACUUM ANALYZE');

  let serial = 0;
  const page = (): Promise<unknown> => call(`${origin}/api/topics/${topicId(1)}/messages?limit=1`);
  const reply = (): Promise<unknown> =>
    call(`${origin}/api/topics/${topicId(2)}/replies`, cycle(corpus.identities, 2).token, {
      text: corpus.text(++serial),
    });
  const floods = [
    ['A one-message page', page, 64, 'of the largest pages', `/api/topics/${heavy}/messages?limit=200`],
    [
      'A reply',
      reply,
      29,
      'searches for 32 words that fill 500 long posts',
      `/api/search?q=${encodeURIComponent(words)}`,
    ],
  ] as const;
  const findings: Finding[] = [];
  for (const [what, small, count, flood, path] of floods) {
    await Promise.all([small(), drain(origin + path)]);
    const usual = await during(sleep(2000), () => timed(small));
    const all = Promise.all(Array.from({ length: count }, () => drain(origin + path)));
    const meanwhile = await during(all, () => timed(small));
    findings.push([
      `${what}: usually; during ${count} ${flood}; at worst`,
      [median(usual), median(meanwhile), Math.max(...meanwhile)].map(ms).join('; '),
    ]);
  }
  return findings;
};
