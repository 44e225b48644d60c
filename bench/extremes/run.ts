import { Corpus } from '../corpus/corpus.js';
import { scratchDatabase } from '../database.js';
import type { Options } from '../options.js';
import { table } from '../report/markdown.js';
import { startStoa } from '../servers.js';
import { seedAgora } from '../workloads/agora-seed.js';
import { bigTopic } from './big-topic.js';
import { embedded } from './embedded.js';
import { type Extreme, type Finding, inSeconds, megabytes, residentBytes } from './extreme.js';
import { files } from './files.js';
import { bigInbox, subscribers } from './inboxes.js';
import { lists } from './lists.js';
import { moderation } from './moderation.js';
import { bystander, unreadReplies } from './overload.js';
import { pages } from './pages.js';
import { distant, queue, waiting } from './queue.js';
import { privateRooms } from './private-rooms.js';
import { distance, replica } from './replica.js';
import { search } from './search.js';
import { streams } from './streams.js';
import { tasks } from './tasks.js';
import { tenfold } from './tenfold.js';
import { webhooks } from './webhooks.js';

// They share one database, so those that add many messages come last.
export const EXTREMES: Record<string, Extreme> = {
  embedded,
  tenfold,
  files,
  pages,
  search,
  moderation,
  streams,
  unread: unreadReplies,
  bystander,
  subscribers,
  inbox: bigInbox,
  replica,
  distance,
  private: privateRooms,
  tasks,
  webhooks,
  distant,
  waiting,
  queue,
  topic: bigTopic,
  lists,
};

/** Gives a Markdown table. Each case has a fresh process, so that one's memory is not counted against the next. */
export async function runExtremes(
  names: string[],
  options: Options,
  progress: (line: string) => void,
): Promise<string> {
  const chosen = Object.entries(EXTREMES).filter(([name]) => names.includes(name));
  const corpus = new Corpus(options.messages, options.text);
  const { url, pool } = await scratchDatabase(options.database);
  const shared = { database: pool, databaseUrl: url, corpus, progress };
  const first = await startStoa({ DATABASE_URL: url });
  const firstContext = { ...shared, origin: first.origins.agora, adminToken: first.adminToken };
  progress('Seeding agora');
  const seeder = await seedAgora(firstContext);
  const findings: Finding[] = [
    [
      '`stoa up` on PostgreSQL: first start; memory when idle',
      `${inSeconds(first.startedInMs)}; ${megabytes(await residentBytes(firstContext))}`,
    ],
  ];
  await first.stop();

  for (const [name, measure] of chosen) {
    progress(`Measuring ${name}`);
    await pool.query('VACUUM ANALYZE');
    const { origins, adminToken, stop } = await startStoa({ DATABASE_URL: url });
    const { rounds, seconds } = options;
    const found = await measure({ ...shared, origin: origins.agora, adminToken, seeder, rounds, seconds });
    for (const finding of found) progress(`  ${finding.join(': ')}`);
    findings.push(...found);
    await stop();
  }
  return table(['Case', 'Measured'], findings);
}
