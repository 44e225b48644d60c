import { mkdirSync, writeFileSync } from 'node:fs';
import { constants } from 'node:os';
import { join } from 'node:path';
import { cleanUp } from './cleanup.js';
import { EXTREMES, runExtremes } from './extremes/run.js';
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

/** Gives the files to write, the table first. */
async function measure(): Promise<Record<string, string>> {
  if (options.extremes || Object.hasOwn(EXTREMES, options.only ?? ''))
    return { 'extremes.md': await runExtremes(options, console.error) };
  const report = await runBenchmark(SUITES, options, console.error);
  return {
    'results.md': markdown(report),
    'results.json': `${JSON.stringify(report, null, 2)}\n`,
    'results.svg': chart(report.results),
  };
}

try {
  mkdirSync(options.out, { recursive: true });
  const files = await measure();
  console.log(Object.values(files)[0]);
  for (const [name, text] of Object.entries(files)) writeFileSync(join(options.out, name), text);
  console.error(`Wrote ${Object.keys(files).join(', ')} to ${options.out}`);
} catch (error) {
  if (!interrupted)
    console.error(`The benchmark failed: ${error instanceof Error ? error.message : String(error)}`);
  process.exitCode = 1;
} finally {
  await cleanUp();
}
