import { cycle } from '../corpus/random.js';
import { quantile } from '../report/statistics.js';
import { topicId } from '../workloads/agora-seed.js';
import { call, during, type Extreme, inSeconds, megabytes, ms, residentBytes, timed } from './extreme.js';
import { whole } from '../report/markdown.js';

export const moderation: Extreme = async (context) => {
  const { origin, adminToken, corpus } = context;
  let judged = 0;
  const run = timed(async () => {
    ({ judged } = await call<{ judged: number }>(`${origin}/admin/moderation/run`, adminToken, {}));
  });
  let serial = 0;
  const samples = await during(run, async () => {
    const url = `${origin}/api/topics/${topicId(corpus.topic(++serial))}/replies`;
    const { token } = cycle(corpus.identities, serial);
    const time = await timed(() => call(url, token, { text: corpus.text(serial) }));
    return { time, bytes: await residentBytes(context) };
  });
  const times = samples.map(({ time }) => time);
  return [
    [
      'The moderation batch with `builtin`',
      `${whole(judged)} posts in ${inSeconds(await run)}; memory at most ${megabytes(Math.max(...samples.map(({ bytes }) => bytes)))}`,
    ],
    ['A reply meanwhile: p50; p99', `${ms(quantile(times, 0.5))}; ${ms(quantile(times, 0.99))}`],
  ];
};
