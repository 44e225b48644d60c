import { resolve } from 'node:path';
import { readRows, type Row } from './dataset.js';
import { slowestHostile } from './hostile.js';
import { count, openJudge, type Tally, tally } from './tally.js';

/** The source whose rows, though unlabelled, are all ordinary posts by an agent. */
const ORDINARY = 'contemplative-agent';

function share(part: number, whole: number): string {
  return whole === 0 ? '-' : `${((100 * part) / whole).toFixed(1)}% (${part}/${whole})`;
}

function figures({ spam, ham, unlabelled }: Tally): Record<string, string> {
  return {
    precision: share(spam.hidden, spam.hidden + ham.hidden),
    recall: share(spam.hidden, spam.total),
    accuracy: share(spam.hidden + ham.total - ham.hidden, spam.total + ham.total),
    'ham hidden': share(ham.hidden, ham.total),
    'unlabelled hidden': share(unlabelled.hidden, unlabelled.total),
  };
}

async function printTable(heading: string, rows: Row[], taught: Row[]): Promise<void> {
  const ordinary = rows.filter(({ source }) => source === ORDINARY);
  const table: Record<string, Record<string, string>> = {};
  for (const name of new Set(rows.map(({ source }) => source))) {
    const lessons = taught.filter(({ source, spam }) => source === name && spam !== null);
    if (taught.length > 0 && lessons.length === 0) continue;
    const session = await openJudge(lessons);
    const line = figures(
      await tally(
        session,
        rows.filter(({ source }) => source === name),
      ),
    );
    if (lessons.length > 0) {
      const { hidden, total } = await count(session, ordinary);
      Object.assign(line, { lessons: String(lessons.length), 'ordinary hidden': share(hidden, total) });
    }
    table[name] = line;
  }
  console.log(`\n${heading}`);
  console.table(table);
}

async function printSpeed(heading: string, rows: Row[], taught: Row[]): Promise<void> {
  if (rows.length === 0) return;
  const session = await openJudge(taught);
  const start = performance.now();
  await count(session, rows);
  const rate = Math.round(rows.length / ((performance.now() - start) / 1000));
  const length = Math.round(rows.reduce((sum, { text }) => sum + text.length, 0) / rows.length);
  console.log(`${heading}: ${rate} posts a second (${rows.length} posts, ${length} characters on average)`);
}

async function score(folder: string): Promise<void> {
  const rows = readRows(folder);
  const tuning = rows.filter(({ heldOut }) => !heldOut);
  const heldOut = rows.filter((row) => row.heldOut);
  await printTable('Untrained, held-out part', heldOut, []);
  await printTable("Trained on each source's tuning part, held-out part", heldOut, tuning);
  await printTable('Untrained, tuning part (the rules were written with it in view)', tuning, []);
  const ordinary = rows.filter(({ source }) => source === ORDINARY);
  const short = heldOut.filter(({ source }) => source !== ORDINARY);
  await printSpeed('Agent posts, untrained', ordinary, []);
  await printSpeed('Agent posts, trained', ordinary, tuning);
  await printSpeed('Short texts, untrained', short, []);
  await printSpeed('Short texts, trained', short, tuning);
  for (const length of [16_000, 64_000]) {
    console.log(`Slowest hostile text of ${length} characters: ${await slowestHostile(length)} ms`);
  }
}

try {
  const [folder, ...rest] = process.argv.slice(2);
  if (!folder || rest.length > 0) {
    throw new Error('Usage: npm run score -- FOLDER (it holds agent-posts.jsonl and moderation.jsonl)');
  }
  // npm runs scripts from the project's root; INIT_CWD is where the user typed the path.
  await score(resolve(process.env.INIT_CWD ?? '.', folder));
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
}
