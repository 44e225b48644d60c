import { MAX_QUERY } from '../../apps/agora/src/search/search.requests.js';
import type { Corpus } from '../corpus/corpus.js';
import { cycle, mix } from '../corpus/random.js';
import { quantile } from '../report/statistics.js';
import { caughtUp } from '../search/caught-up.js';
import { topicId } from '../workloads/agora-seed.js';
import {
  call,
  during,
  type Extreme,
  type ExtremeContext,
  type Finding,
  latency,
  ms,
  timed,
} from './extreme.js';

const LONG_POSTS = 500;
const SEARCHES = 29;
const FILLING = Array.from(
  { length: 32 },
  (_, index) => `filler${String.fromCharCode(97 + (index % 26), 97 + (index >> 3))}`,
);

const searching = (origin: string, q: string, more: string): Promise<unknown> =>
  call(`${origin}/api/search?q=${encodeURIComponent(q.slice(0, MAX_QUERY))}&${more}`);

/** Ten different words of one post, as common or as rare as they come. */
export function questionOf(corpus: Corpus, serial: number): string {
  const words = [0, 1, 2].flatMap(
    (next) => corpus.text(mix(serial + next) % corpus.messages).match(/\p{L}+/gu) ?? [],
  );
  return [...new Set(words)].slice(0, 10).join(' ');
}

async function usual({ origin, corpus }: ExtremeContext): Promise<Finding[]> {
  const cases = [
    (serial: number) => searching(origin, corpus.searchWord(serial), 'match=all'),
    (serial: number) => searching(origin, corpus.searchWord(serial), 'match=best'),
    (serial: number) => searching(origin, questionOf(corpus, serial), 'match=best'),
    (serial: number) => call(`${origin}/api/topics/${topicId(corpus.topic(serial))}/similar`),
  ];
  const times: number[] = [];
  for (const work of cases) {
    await latency(work, 20);
    times.push(await latency((serial) => work(serial + 20)));
  }
  const [oneWord = 0, , tenWords = 0] = times;
  return [
    [
      'A search for one word with `all`; with `best`; for ten words with `best`; `similar`',
      times.map(ms).join('; '),
    ],
    ['Ten words with `best`, as a multiple of one with `all`', (tenWords / oneWord).toFixed(1)],
  ];
}

/** As many words as a query may have, each as often as the longest posts can hold it. */
async function worst(context: ExtremeContext): Promise<Finding[]> {
  const { origin, corpus, seeder } = context;
  const words = FILLING.join(' ');
  const text = `${words} `.repeat(Math.floor(16_000 / (words.length + 1)));
  const { name, token } = cycle(corpus.identities, 0);
  await seeder.posts(
    Array.from({ length: LONG_POSTS }, (_, index) => ({
      topic: 'long',
      room: 0,
      name,
      text,
      isFirst: index === 0,
    })),
  );
  await caughtUp(context);

  const reversed = FILLING.toReversed().join(' ');
  const queries = [
    [words, 'all'],
    [words, 'best'],
    [`"${words}"`, 'best'],
    [`"${reversed}"`, 'best'],
  ] as const;
  const alone: number[] = [];
  for (const [q, match] of queries)
    alone.push(await latency(() => searching(origin, q, `match=${match}&limit=200`), 5));

  let serial = 0;
  const reply = (): Promise<number> =>
    timed(() => call(`${origin}/api/topics/${topicId(1)}/replies`, token, { text: corpus.text(++serial) }));
  const replies = [await latency(reply)];
  for (const [q, match] of queries.slice(0, 2)) {
    const flood = Promise.all(Array.from({ length: SEARCHES }, () => searching(origin, q, `match=${match}`)));
    replies.push(quantile(await during(flood, reply), 0.5));
  }
  return [
    [
      '200 hits for 32 words that fill 500 long posts: `all`; `best`; as a phrase; as one that none has',
      alone.map(ms).join('; '),
    ],
    [
      `A reply: alone; during ${SEARCHES} such searches with \`all\`; with \`best\``,
      replies.map(ms).join('; '),
    ],
  ];
}

export const search: Extreme = async (context) => [...(await usual(context)), ...(await worst(context))];
