import { cycle } from '../corpus/random.js';
import { topicId } from '../workloads/agora-seed.js';
import {
  during,
  type Extreme,
  firstAndLastPage,
  inSeconds,
  LARGE,
  megabytes,
  residentBytes,
  timed,
} from './extreme.js';

async function download(url: string): Promise<number> {
  const response = await fetch(url);
  if (!response.ok || !response.body) throw new Error(`${url} gave ${response.status}.`);
  let bytes = 0;
  for await (const chunk of response.body as AsyncIterable<Uint8Array>) bytes += chunk.length;
  return bytes;
}

export const bigTopic: Extreme = async (context) => {
  const { origin, corpus, seeder, database } = context;
  await seeder.posts(
    Array.from({ length: LARGE + 1 }, (_, index) => {
      const { name } = cycle(corpus.identities, index);
      return { topic: 'big', room: 0, name, text: corpus.text(index), isFirst: index === 0 };
    }),
  );
  await database.query('VACUUM ANALYZE');
  const url = `${origin}/api/topics/${topicId('big')}`;

  const before = await residentBytes(context);
  let bytes = 0;
  const exporting = timed(async () => (bytes = await download(`${url}/export?format=json`)));
  const peak = Math.max(...(await during(exporting, () => residentBytes(context))));
  return [
    ['A topic of 100,000 replies: first page; last page', await firstAndLastPage(`${url}/messages`)],
    [
      'Its JSON export',
      `${megabytes(bytes)} in ${inSeconds(await exporting)}; memory ${megabytes(before)}, then at most ${megabytes(peak)}`,
    ],
    ['All messages, newest first: first page; last page', await firstAndLastPage(`${origin}/api/messages`)],
  ];
};
