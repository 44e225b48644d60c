import { readSettings } from '#config';
import { Command } from 'commander';
import { findFloodCopies } from '../../apps/agora/src/moderation/judges/builtin/copies.js';
import { Prior } from '../../apps/agora/src/moderation/judges/builtin/prior.js';
import { createJudge } from '../../apps/agora/src/moderation/judges/index.js';
import { ORDINARY, readRows, type Row } from './dataset.js';
import { examplesOf, fit } from './fitting.js';
import { slowestHostile } from './hostile.js';
import { count, figures, openJudge, share } from './tally.js';

const SAMPLE_CHARACTERS = 600;

const isOrdinary = ({ source }: Row): boolean => ORDINARY.includes(source);
const of = (rows: Row[], name: string): Row[] => rows.filter(({ source }) => source === name);

async function printBySource(
  heading: string,
  rows: Row[],
  line: (rows: Row[], source: string) => Promise<object>,
): Promise<void> {
  const table: Record<string, object> = {};
  for (const name of new Set(rows.map(({ source }) => source)))
    table[name] = await line(of(rows, name), name);
  console.log(`\n${heading}`);
  console.table(table);
}

async function scoreBuiltin(rows: Row[]): Promise<void> {
  const [tuning, heldOut] = [rows.filter((row) => !row.heldOut), rows.filter((row) => row.heldOut)];
  const untrained = await openJudge([]);
  await printBySource('Untrained, held-out part', heldOut, (some) => figures(untrained, some));

  const examples = examplesOf(tuning);
  await printBySource('With the source left out of the fitting', heldOut, async (some, name) => {
    const prior = new Prior(fit(examples.filter(({ source }) => source !== name)));
    return figures(await openJudge([], prior), some);
  });

  const ordinary = heldOut.filter(isOrdinary);
  await printBySource(
    "With the source's tuning part as lessons",
    heldOut.filter((row) => !isOrdinary(row)),
    async (some, name) => {
      const session = await openJudge(of(tuning, name));
      return { ...(await figures(session, some)), 'ordinary hidden': share(await count(session, ordinary)) };
    },
  );

  await printBySource(
    "Taken for a flood, were a whole source one day's topics",
    rows.filter(isOrdinary),
    async (some) => {
      const posts = some.map(({ text }, at) => ({ message_id: `${at}`, topic_id: `${at}`, name: '', text }));
      return { hidden: share({ hidden: (await findFloodCopies(posts)).size, total: some.length }) };
    },
  );
}

async function timeBuiltin(rows: Row[]): Promise<void> {
  const session = await openJudge([]);
  await printBySource('Posts a second, untrained', rows, async (some) => {
    const start = performance.now();
    await count(session, some);
    const characters = Math.round(some.reduce((sum, { text }) => sum + text.length, 0) / some.length);
    return { characters, rate: Math.round(some.length / ((performance.now() - start) / 1000)) };
  });
  for (const length of [16_000, 64_000])
    console.log(`Slowest hostile text of ${length} characters: ${await slowestHostile(length)} ms`);
}

/** The first short held-out rows of each source and label. */
async function scoreRemote(rows: Row[], each: number): Promise<void> {
  const { judge } = readSettings().agora;
  const { kind } = judge;
  if (kind !== 'llm' && kind !== 'webhook')
    throw new Error('--remote needs AGORA_JUDGE=llm or webhook, and its settings.');
  const session = await createJudge({ ...judge, kind }).open(new AbortController().signal);
  const short = rows.filter(({ heldOut, text }) => heldOut && text.length <= SAMPLE_CHARACTERS);
  await printBySource(`${judge.model ?? kind}, held-out part`, short, (some) =>
    figures(
      session,
      [true, false].flatMap((label) => some.filter(({ spam }) => spam === label).slice(0, each)),
    ),
  );
  console.log(session.stopped ?? session.warning ?? 'Every item got a verdict.');
}

try {
  await new Command('npm run score --')
    .description('Scores a judge on the held-out half of each source.')
    .argument('<folder>', 'it holds agent-posts.jsonl, moderation.jsonl and bug-reports.jsonl')
    .option('--speed', 'time the built-in judge instead')
    .option(
      '--remote <count>',
      'score the judge in AGORA_JUDGE, on this many rows of each source and label',
      Number,
    )
    .action((folder: string, { speed, remote }: { speed?: boolean; remote?: number }) => {
      const rows = readRows(folder);
      if (remote === undefined) return speed ? timeBuiltin(rows) : scoreBuiltin(rows);
      if (!Number.isInteger(remote) || remote < 1)
        throw new Error('--remote takes a whole number, 1 or more.');
      return scoreRemote(rows, remote);
    })
    .parseAsync();
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
}
