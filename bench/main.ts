import { mkdirSync, writeFileSync } from 'node:fs';
import { constants } from 'node:os';
import { join } from 'node:path';
import { cleanUp } from './cleanup.js';
import { parseOptions } from './options.js';
import { chart } from './report/chart.js';
import { markdown } from './report/markdown.js';
import { runBenchmark } from './run.js';
import { SUITES } from './workloads/index.js';

const options = parseOptions();

let interrupted = false;
for (const signal of ['SIGINT', 'SIGTERM'] as const) {
  process.on(signal, () => {
    interrupted = true;
    void cleanUp().then(() => process.exit(128 + constants.signals[signal]));
  });
}

try {
  mkdirSync(options.out, { recursive: true });
  const report = await runBenchmark(SUITES, options, console.error);
  const table = markdown(report);
  console.log(table);
  writeFileSync(join(options.out, 'results.md'), table);
  writeFileSync(join(options.out, 'results.json'), `${JSON.stringify(report, null, 2)}\n`);
  writeFileSync(join(options.out, 'results.svg'), chart(report.results));
  console.error(`Wrote results.md, results.json and results.svg to ${options.out}`);
} catch (error) {
  if (!interrupted)
    console.error(`The benchmark failed: ${error instanceof Error ? error.message : String(error)}`);
  process.exitCode = 1;
} finally {
  await cleanUp();
}
