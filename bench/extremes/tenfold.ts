import { Corpus } from '../corpus/corpus.js';
import { scratchDatabase } from '../database.js';
import { whole } from '../report/markdown.js';
import { median } from '../report/statistics.js';
import { startStoa } from '../servers.js';
import type { Call, SuiteContext } from '../workload.js';
import { agoraWorkloads, seedInboxes } from '../workloads/agora.js';
import { seedAgora, topicId } from '../workloads/agora-seed.js';
import { call, type Extreme, type Finding, ms, timed } from './extreme.js';
import { questionOf } from './search.js';

const WARM_UP = 300;
const SAMPLES = 301;

type Read = (serial: number) => Call;

function readsOf(corpus: Corpus): Record<string, Read> {
  const workloads = agoraWorkloads(corpus).filter(({ floor }) => floor !== 'reply');
  const lists = ['messages', 'activity', 'rooms/room_1/topics', 'events', 'rooms', 'identities/agent_1'];
  const paths: Record<string, (serial: number) => string> = {
    'ten words with `best`': (serial) =>
      `search?match=best&q=${encodeURIComponent(questionOf(corpus, serial))}`,
    similar: (serial) => `topics/${topicId(corpus.topic(serial))}/similar`,
    ...Object.fromEntries(lists.map((list) => [`\`/api/${list}\``, () => list])),
  };
  return Object.fromEntries([
    ...workloads.map((load): [string, Read] => [load.name, (serial) => load.next(serial)]),
    ...Object.entries(paths).map(([name, path]): [string, Read] => [
      name,
      (serial) => ({ path: `/api/${path(serial)}` }),
    ]),
  ]);
}

/** Agora's reads beside those of a server with ten times the messages. The two take turns, request by request. */
export const tenfold: Extreme = async (small) => {
  const { url, pool } = await scratchDatabase(small.databaseUrl);
  const { origins, adminToken, stop } = await startStoa({ DATABASE_URL: url });
  const corpus = new Corpus(10 * small.corpus.messages, small.corpus.source);
  const large: SuiteContext = {
    ...small,
    origin: origins.agora,
    adminToken,
    database: pool,
    databaseUrl: url,
    corpus,
  };
  await seedAgora(large);
  for (const side of [small, large]) {
    await seedInboxes(side);
    await side.database.query('VACUUM ANALYZE');
  }
  await pool.query('CHECKPOINT');

  const sides = [small, large].map(({ origin, corpus }) => ({ origin, reads: readsOf(corpus) }));
  const findings: Finding[] = [];
  for (const name of Object.keys(readsOf(corpus))) {
    const times = sides.map((): number[] => []);
    for (let serial = 0; serial < WARM_UP + SAMPLES; serial++) {
      for (const [at, { origin, reads }] of sides.entries()) {
        const { path, headers } = (reads[name] as Read)(serial);
        times[at]?.push(await timed(() => call(origin + path, headers?.['x-token'])));
      }
    }
    const [before = 0, after = 0] = times.map((each) => median(each.slice(WARM_UP)));
    findings.push([
      `${name} among ${whole(small.corpus.messages)}; ${whole(corpus.messages)} messages; the ratio`,
      `${ms(before)}; ${ms(after)}; ${(after / before).toFixed(2)}`,
    ]);
  }
  await stop();
  return findings;
};
