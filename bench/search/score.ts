// npm run score-search -- FOLDER: scores search through HTTP on a server of its own, beside plain BM25.
import { firstCharacters } from '#text';
import { cleanUp } from '../cleanup.js';
import { Corpus } from '../corpus/corpus.js';
import { scratchDatabase } from '../database.js';
import { call } from '../extremes/extreme.js';
import { table } from '../report/markdown.js';
import { scratchFolder, startStoa } from '../servers.js';
import { seedAgora } from '../workloads/agora-seed.js';
import { plainBm25 } from './baseline.js';
import { caughtUp } from './caught-up.js';
import { scoreDuplicates, scoreQuestions } from './measures.js';
import { type Document, readSets, type Sets } from './sets.js';
import { Command, Option } from 'commander';

interface Options {
  unrelated?: string;
  text?: string;
  database?: string;
  embedded?: boolean;
  embeddings?: string;
  model: string;
}

const progress = (line: string): void => console.error(line);

/** Each document becomes a topic. Gives the topics' IDs by the documents'. */
async function post(
  origin: string,
  token: string,
  room: string,
  documents: Document[],
): Promise<Map<string, string>> {
  const topics = new Map<string, string>();
  for (const { id, title, text } of documents) {
    const body = {
      room,
      title: firstCharacters(title.trim() || text.trim(), 200),
      text: firstCharacters(text.trim() || title, 16_000),
    };
    await call<{ topic_id: string }>(`${origin}/api/topics`, token, body).then(
      ({ topic_id }) => topics.set(id, topic_id),
      (error: Error) => progress(`  ${id} is left out: ${error.message}`),
    );
  }
  return topics;
}

async function measure(
  origin: string,
  sets: Sets,
  abstracts: Map<string, string>,
  reports: Map<string, string>,
): Promise<number[]> {
  const read = async (path: string, topics: Map<string, string>): Promise<string[]> => {
    const page = await call<{ items: { topic_id: string }[]; degraded?: true }>(`${origin}/api/${path}`);
    if (page.degraded)
      throw new Error('The embeddings endpoint failed, so this would not score the merged ranking.');
    const ids = new Map([...topics].map(([id, topic]) => [topic, id]));
    return page.items.map(({ topic_id }) => ids.get(topic_id) ?? '');
  };
  const search = (q: string): string =>
    `search?${new URLSearchParams({ q: firstCharacters(q, 500), match: 'best', limit: '10' })}`;
  return [
    await scoreQuestions(sets, (question) => read(search(question), abstracts)),
    await scoreDuplicates(sets, ({ title }) => read(search(title), reports)),
    await scoreDuplicates(sets, ({ id }) =>
      reports.has(id) ? read(`topics/${reports.get(id)}/similar?limit=5`, reports) : [],
    ),
  ];
}

async function run(folder: string, options: Options): Promise<void> {
  const sets = readSets(folder);
  const [abstractsBy, reportsBy] = [plainBm25(sets.abstracts), plainBm25(sets.reports)];
  const rows: [string, number[]][] = [];
  rows.push([
    'Plain BM25, each set alone',
    [
      await scoreQuestions(sets, abstractsBy),
      await scoreDuplicates(sets, ({ title }) => reportsBy(title)),
      await scoreDuplicates(sets, ({ title, text }) => reportsBy(`${title} ${text}`)),
    ],
  ]);

  const database = options.embedded ? undefined : await scratchDatabase(options.database);
  const settings = { STOA_DATA_DIR: await scratchFolder(), ...(database && { DATABASE_URL: database.url }) };
  const stoa = await startStoa(settings);
  const server = { origin: stoa.origins.agora, adminToken: stoa.adminToken };
  const { token } = await call<{ token: string }>(`${server.origin}/api/identities`, undefined, {
    name: 'scorer',
  });
  progress('Posting the sets');
  const abstracts = await post(server.origin, token, 'abstracts', sets.abstracts);
  const reports = await post(server.origin, token, 'reports', sets.reports);
  const score = async (label: string, on: typeof server): Promise<void> => {
    await caughtUp(on);
    rows.push([label, await measure(on.origin, sets, abstracts, reports)]);
  };
  await score('Stoa, by words', server);

  if (options.unrelated && database) {
    progress('Writing unrelated posts');
    const corpus = new Corpus(Number(options.unrelated), options.text);
    await seedAgora({ ...server, corpus, database: database.pool, databaseUrl: database.url, progress });
    await score(`Stoa, by words, after ${options.unrelated} unrelated posts`, server);
  }
  if (options.embeddings) {
    progress('Embedding');
    await stoa.stop();
    const { origins, adminToken } = await startStoa({
      ...settings,
      AGORA_EMBEDDINGS_URL: options.embeddings,
      AGORA_EMBEDDINGS_MODEL: options.model,
    });
    await score(`Stoa, with ${options.model}`, { origin: origins.agora, adminToken });
  }
  const header = [
    'Ranking',
    'Questions, nDCG@10',
    'A duplicate in the top five, by title',
    'By the whole report',
  ];
  console.log(
    table(
      header,
      rows.map(([label, scores]) => [label, ...scores.map((each) => each.toFixed(3))]),
    ),
  );
}

process.once('SIGINT', () => void cleanUp().then(() => process.exit(130)));
await new Command('npm run score-search --')
  .argument('<folder>', 'holds abstracts.jsonl, questions.jsonl and bug-reports.jsonl')
  .addOption(
    new Option('--unrelated <count>', 'score again after writing this many other posts').conflicts(
      'embedded',
    ),
  )
  .option('--text <file>', 'where those posts come from; by default they are generated')
  .option('--embeddings <url>', 'score again with this endpoint; the database needs pgvector')
  .option('--model <name>', 'its model', 'all-MiniLM-L6-v2')
  .option('--database <url>', 'a PostgreSQL server to make a scratch database on; by default one is started')
  .option('--embedded', 'use the embedded database')
  .action(run)
  .parseAsync()
  .finally(cleanUp);
