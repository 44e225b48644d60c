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
import { type FloorName, FLOORS, type Load, type Suite, type SuiteContext, type Timing } from './workload.js';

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
  const isChosen = (name: string): boolean =>
    !only || only.includes(name) || only.includes(name.split('-')[0] ?? '');
  const isNeeded = (group: string): boolean =>
    only?.some((name) => name.split('-')[0] === group) ?? group !== 'floor';
  const suites = allSuites.filter(({ app }) => isNeeded(app));

  const corpus = new Corpus(messages, options.text);
  progress('Preparing the database');
  const { url, pool } = await scratchDatabase(options.database);

  const loads = floorLoads(corpus);
  const alone = isNeeded('floor') ? FLOORS.filter((floor) => loads[floor]) : [];
  let plan: Planned[] = alone.map((floor) => ({ name: `floor-${floor}`, floor }));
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
  const names = [...plan, ...timed].map(({ name }) => name);
  const unknown = only?.find((name) => name.includes('-') && !names.includes(name));
  if (unknown) throw new Error(`There is no workload ${unknown}. Choose from: ${names.join(', ')}.`);
  plan = plan.filter(({ name }) => isChosen(name));
  timed = timed.filter(({ name }) => isChosen(name));

  progress('Seeding the floor');
  await seedFloor(pool, corpus, progress);
  const origin = await startFloor(url);

  const results: Result[] = [];
  for (const { name, floor, stoa } of plan.toSorted(
    (a, b) => FLOORS.indexOf(a.floor) - FLOORS.indexOf(b.floor),
  )) {
    progress(`Measuring ${name}`);
    // Otherwise autovacuum would clear up after the previous step in the middle of one side's round.
    await pool.query('VACUUM ANALYZE');
    const sides = [
      { name: 'floor', origin, load: (loads[floor] ?? stoa?.load) as Load },
      ...(stoa ? [stoa] : []),
    ];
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
  const text = basename(options.text ?? 'zipf');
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
