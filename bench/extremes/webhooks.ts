import { bearer, Receiver, sender } from '#drill';
import { cycle } from '../corpus/random.js';
import { whole } from '../report/markdown.js';
import { median, quantile } from '../report/statistics.js';
import { runRound } from '../round.js';
import { startStoa } from '../servers.js';
import { replyLoad } from '../workloads/agora.js';
import { call, type Extreme, type Finding, ms } from './extreme.js';
import { setTimeout as sleep } from 'node:timers/promises';

const HOOKS = 100;
const HANGING = 20;
const TOPIC_EVERY_MS = 1000;
const PATIENCE_MS = 30_000;

/**
 * 100 hooks, of which 20 never answer. On `topic.created`, with a topic a second, it times each call from the start of
 * the topic's POST. On `message.created` every reply owes 100 calls, which is more than any process can make.
 */
export const webhooks: Extreme = async ({ databaseUrl, corpus, rounds, seconds }) => {
  const stoa = await startStoa({
    DATABASE_URL: databaseUrl,
    AGORA_WEBHOOKS: 'on',
    AGORA_WEBHOOK_ALLOW: '127.0.0.1',
  });
  const origin = stoa.origins.agora;
  const send = sender(origin);
  let arrivals: { topic_id: string; at: number }[] = [];
  const receiver = await Receiver.start(({ path, body }, response) => {
    if (path === '/hang') return;
    arrivals.push({
      topic_id: (JSON.parse(body) as { data: { topic_id: string } }).data.topic_id,
      at: performance.now(),
    });
    response.end();
  });

  async function withHooks<T>(type: string, work: () => Promise<T>): Promise<T> {
    const ids: string[] = [];
    for (let index = 0; index < HOOKS; index++) {
      const body = { url: `${receiver.url}/${index < HANGING ? 'hang' : 'ok'}`, types: [type] };
      const { token } = cycle(corpus.identities, index);
      ids.push((await call<{ webhook_id: string }>(`${origin}/api/webhooks`, token, body)).webhook_id);
    }
    arrivals = [];
    const result = await work();
    for (const id of ids)
      await send({ method: 'DELETE', path: `/admin/webhooks/${id}`, headers: bearer(stoa.adminToken) });
    return result;
  }

  async function delays(): Promise<number[]> {
    const began = new Map<string, number>();
    while (began.size < (seconds * 1000) / TOPIC_EVERY_MS) {
      const at = performance.now();
      const body = { room: 'hooks', title: 'News', text: corpus.text(began.size) };
      began.set(
        (await call<{ topic_id: string }>(`${origin}/api/topics`, cycle(corpus.identities, 0).token, body))
          .topic_id,
        at,
      );
      await sleep(at + TOPIC_EVERY_MS - performance.now());
    }
    for (
      const until = Date.now() + PATIENCE_MS;
      arrivals.length < began.size * (HOOKS - HANGING);
      await sleep(50)
    )
      if (Date.now() > until) throw new Error('Some healthy hooks were never called.');
    return arrivals.map(({ topic_id, at }) => at - (began.get(topic_id) as number));
  }

  const replies = async (): Promise<number> => (await runRound(origin, replyLoad(corpus), seconds)).rate;
  const spread = (times: number[]): string => `${ms(quantile(times, 0.5))}; ${ms(quantile(times, 0.99))}`;
  await replies();
  const idle = await withHooks('topic.created', delays);
  const [busy, beside, flooded, calls]: [number[], number[], number[], number[]] = [[], [], [], []];
  for (let round = 0; round < rounds; round++) {
    const [rate, times] = await withHooks('topic.created', () => Promise.all([replies(), delays()]));
    const alone = await replies();
    busy.push(...times);
    beside.push(rate / alone);
    const [floodedRate, made] = await withHooks(
      'message.created',
      async () => [await replies(), arrivals.length] as const,
    );
    flooded.push(floodedRate / alone);
    calls.push(made / seconds);
  }
  receiver.close();
  await stoa.stop();
  return [
    [`${HOOKS} webhooks on new topics, ${HANGING} hanging; the others are called: p50; p99`, spread(idle)],
    ['The same while replies run flat out: p50; p99', spread(busy)],
    ['Replies meanwhile, as a share of their rate with no hooks', median(beside).toFixed(2)],
    [
      'That share with all hooks on every reply; calls a second meanwhile',
      `${median(flooded).toFixed(2)}; ${whole(median(calls))}`,
    ],
  ] satisfies Finding[];
};
