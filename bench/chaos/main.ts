import { Command, InvalidArgumentError } from 'commander';
import { constants } from 'node:os';
import { cleanUp } from '../cleanup.js';
import { type ChaosOptions, runChaos } from './run.js';

const upTo =
  (max: number) =>
  (value: string): number => {
    if (/^[1-9]\d*$/.test(value) && Number(value) <= max) return Number(value);
    throw new InvalidArgumentError(`Give a whole number from 1 to ${max}.`);
  };

const options = new Command('npm run chaos --')
  .description(
    'Breaks two instances and their PostgreSQL, all on loopback, and checks that no write is lost, doubled, out of order or shown to an outsider.',
  )
  .option('--writes <count>', 'acknowledged writes, at least', upTo(2_000_000), 20_000)
  .option('--writers <count>', 'clients that write to each app', upTo(200), 8)
  .option('--faults <count>', 'faults, spread over the writes', upTo(2000), 30)
  .option(
    '--tasks <count>',
    'in the graph that 30 workers then drain, under each kind of fault',
    upTo(20_000),
    1000,
  )
  .option('--seed <number>', 'orders the faults and chooses their victims', upTo(2 ** 31), 1)
  .option('--plant', 'break each promise once, and pass only if the checks find all four')
  .option('--minutes <count>', 'fail if the run takes longer', upTo(600), 15)
  .parse()
  .opts<ChaosOptions>();

function exit(status: number): void {
  void cleanUp().then(() => process.exit(status));
}

function fail(reason: unknown): void {
  console.error(reason);
  exit(1);
}

for (const signal of ['SIGINT', 'SIGTERM'] as const)
  process.on(signal, () => exit(128 + constants.signals[signal]));
process.on('unhandledRejection', fail);
setTimeout(() => fail(`FAILED: not finished after ${options.minutes} minutes.`), options.minutes * 60_000);
runChaos(options).then((passed) => exit(passed ? 0 : 1), fail);
