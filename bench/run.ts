import { availableParallelism, cpus, totalmem } from 'node:os';
import { basename } from 'node:path';
import { Corpus } from './corpus/corpus.js';
import { describeDatabase, scratchDatabase } from './database.js';
import { floorLoads } from './floor/loads.js';
import { seedFloor } from './floor/seed.js';
import { interleave, type Side } from './interleave.js';
import type { Options } from './options.js';
import { summarise, summariseTiming, type Report, type Result, type TimingResult } from './report/results.js';
import { CONNECTIONS } from './round.js';
import { startFloor, startStoa } from './servers.js';
import type { FloorName, Suite, SuiteContext, Timing } from './workload.js';

// Reads come first, while both sides hold exactly the seeded messages.
const ORDER: readonly FloorName[] = ['page', 'search', 'reply'];

interface Planned {
  name: string;
  floor: FloorName;
  stoa?: Side & { target?: number };
}

export async function runBenchmark(
  allSuites: readonly Suite[],
  options: Options,
  progress: (line: string) => void,
): Promise<Report> {
  const { only, messages, rounds, seconds } = options;
  const group = only?.split('-')[0];
  const groups = ['floor', ...allSuites.map(({ app }) => app)];
  if (group && !groups.includes(group))
    throw new Error(`--only must start with one of: ${groups.join(', ')}.`);
  const suites = allSuites.filter(({ app }) => !group || app === group);

  const corpus = new Corpus(messages, options.text);
  progress('Preparing the database');
  const { url, pool } = await scratchDatabase(options.database);

  let plan: Planned[] = suites.length > 0 ? [] : ORDER.map((floor) => ({ name: `floor-${floor}`, floor }));
  let timed: { name: string; timing: Timing; context: SuiteContext }[] = [];
  if (suites.length > 0) {
    progress('Starting Stoa');
    const { origins, adminToken } = await startStoa({ DATABASE_URL: url });
    for (const suite of suites) {
      progress(`Seeding ${suite.app}`);
      const origin = origins[suite.app];
      const context = { origin, adminToken, database: pool, databaseUrl: url, corpus, progress };
      for (const timing of suite.timings ?? [])
        timed.push({ name: `${suite.app}-${timing.name}`, timing, context });
      for (const load of await suite.prepare(context)) {
        const stoa = { name: 'Stoa', origin, load, target: load.target };
        plan.push({ name: `${suite.app}-${load.name}`, floor: load.floor, stoa });
      }
    }
  }
  if (only && only !== group) {
    const names = [...plan, ...timed].map(({ name }) => name);
    if (!names.includes(only))
      throw new Error(`There is no workload ${only}. Choose from: ${names.join(', ')}.`);
    plan = plan.filter(({ name }) => name === only);
    timed = timed.filter(({ name }) => name === only);
  }

  progress('Seeding the floor');
  await seedFloor(pool, corpus, progress);
  const origin = await startFloor(url);
  const loads = floorLoads(corpus);

  const results: Result[] = [];
  for (const { name, floor, stoa } of plan.toSorted(
    (a, b) => ORDER.indexOf(a.floor) - ORDER.indexOf(b.floor),
  )) {
    progress(`Measuring ${name}`);
    // Otherwise autovacuum would clear up after the previous step in the middle of one side's round.
    await pool.query('VACUUM ANALYZE');
    const sides = [{ name: 'floor', origin, load: loads[floor] }, ...(stoa ? [stoa] : [])];
    const [floorRounds = [], stoaRounds = []] = await interleave(sides, options, progress);
    results.push(summarise(name, floor, floorRounds, stoa && { rounds: stoaRounds, target: stoa.target }));
  }

  const timings: TimingResult[] = [];
  for (const { name, timing, context } of timed) {
    progress(`Measuring ${name}`);
    const times = await timing.measure(context, rounds * seconds);
    if (times.length > 0) timings.push(summariseTiming(name, times, timing.targetMs));
  }

  const machine = `${availableParallelism()} cores (${cpus()[0]?.model}), ${Math.round(totalmem() / 2 ** 30)} GiB`;
  const text = options.text ? basename(options.text) : 'generated';
  const database = await describeDatabase(pool);
  return {
    setup: {
      machine,
      node: process.version,
      database,
      text,
      messages,
      rounds,
      seconds,
      connections: CONNECTIONS,
    },
    results,
    timings,
  };
}
