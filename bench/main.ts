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

const isExtreme = (name: string): boolean => Object.hasOwn(EXTREMES, name);

function write(files: Record<string, string>): void {
  console.log(Object.values(files)[0]);
  for (const [name, text] of Object.entries(files)) writeFileSync(join(options.out, name), text);
  console.error(`Wrote ${Object.keys(files).join(', ')} to ${options.out}`);
}

async function measure(): Promise<void> {
  const ratios = options.only?.filter((name) => !isExtreme(name));
  const extremes = options.only?.filter(isExtreme) ?? (options.extremes ? Object.keys(EXTREMES) : []);
  const groups = ['floor', ...SUITES.map(({ app }) => app)];
  const unknown = ratios?.find((name) => !groups.includes(name.split('-')[0] ?? ''));
  if (unknown !== undefined)
    throw new Error(
      `There is no case "${unknown}". Choose from: ${[...groups, ...Object.keys(EXTREMES)].join(', ')}.`,
    );

  if (ratios ? ratios.length > 0 : !options.extremes) {
    const report = await runBenchmark(SUITES, { ...options, only: ratios }, console.error);
    write({
      'results.md': markdown(report),
      'results.json': `${JSON.stringify(report, null, 2)}\n`,
      'results.svg': chart(report.results),
    });
    await cleanUp();
  }
  if (extremes.length > 0) write({ 'extremes.md': await runExtremes(extremes, options, console.error) });
}

try {
  mkdirSync(options.out, { recursive: true });
  await measure();
} catch (error) {
  if (!interrupted)
    console.error(`The benchmark failed: ${error instanceof Error ? error.message : String(error)}`);
  process.exitCode = 1;
} finally {
  await cleanUp();
}
