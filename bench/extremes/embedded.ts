import { setTimeout as sleep } from 'node:timers/promises';
import { Corpus } from '../corpus/corpus.js';
import { cycle } from '../corpus/random.js';
import { runRound } from '../round.js';
import { scratchFolder, startStoa } from '../servers.js';
import type { Load } from '../workload.js';
import { pageLoad, replyLoad } from '../workloads/agora.js';
import { topicId } from '../workloads/agora-seed.js';
import { call, type Extreme, inSeconds, megabytes, residentBytes } from './extreme.js';
import { whole } from '../report/markdown.js';

const IDLE_SECONDS = 10;

const idleBytes: typeof residentBytes = (server) =>
  sleep(IDLE_SECONDS * 1000).then(() => residentBytes(server));

/** Only the server can reach the embedded database, so it is filled over HTTP and holds what the replies leave. */
export const embedded: Extreme = async ({ seconds }) => {
  const settings = { STOA_DATA_DIR: await scratchFolder() };
  const first = await startStoa(settings);
  const idleAtFirst = await idleBytes({ origin: first.origins.agora, adminToken: first.adminToken });
  await first.stop();
  const { origins, adminToken, startedInMs, stop } = await startStoa(settings);
  const origin = origins.agora;
  const idle = await idleBytes({ origin, adminToken });

  const corpus = new Corpus(1000);
  for (const identity of corpus.identities) await call(`${origin}/api/identities`, undefined, identity);
  const topics = new Map<string, string>();
  for (let topic = 0; topic < corpus.topics; topic++) {
    const body = { room: 'general', title: `Topic ${topic}`, text: corpus.text(topic) };
    const made = await call<{ topic_id: string }>(
      `${origin}/api/topics`,
      cycle(corpus.identities, topic).token,
      body,
    );
    topics.set(topicId(topic), made.topic_id);
  }
  async function rate(load: Load): Promise<string> {
    const next: Load['next'] = (serial) => {
      const request = load.next(serial);
      return { ...request, path: request.path.replace(/top_\d+/, (id) => topics.get(id) ?? id) };
    };
    await runRound(origin, { ...load, next }, seconds);
    return whole((await runRound(origin, { ...load, next }, seconds)).rate);
  }
  const rates = `${await rate(replyLoad(corpus))}; ${await rate(pageLoad(corpus))}`;
  await stop();
  return [
    [
      'Embedded database: first start; a later one',
      `${inSeconds(first.startedInMs)}; ${inSeconds(startedInMs)}`,
    ],
    [
      `Embedded database: memory ${IDLE_SECONDS} s after the first start; after a later one`,
      `${megabytes(idleAtFirst)}; ${megabytes(idle)}`,
    ],
    ['Embedded database, nearly empty: replies a second; pages', rates],
  ];
};
