import { Command, InvalidArgumentError } from 'commander';

export interface Options {
  messages: number;
  rounds: number;
  seconds: number;
  extremes?: boolean;
  only?: string[];
  text?: string;
  database?: string;
  out: string;
}

const atLeast =
  (least: number) =>
  (text: string): number => {
    const value = Number(text.replace(/[_,](?=\d{3})/g, ''));
    if (Number.isSafeInteger(value) && value >= least) return value;
    throw new InvalidArgumentError(`Give a whole number, ${least} or more.`);
  };

export const parseOptions = (): Options =>
  new Command('npm run bench --')
    .description('Measures Stoa beside a bare Fastify and pg server, on real PostgreSQL.')
    .option('--messages <count>', 'messages to seed', atLeast(1000), 100_000)
    .option('--rounds <count>', 'rounds per workload and side', atLeast(1), 5)
    .option('--seconds <count>', 'length of a round', atLeast(1), 5)
    .option(
      '--extremes',
      'instead of the ratios, measure Agora with huge topics, inboxes, lists and audiences',
    )
    .option(
      '--only <names>',
      'with commas: apps (agora), workloads (agora-reply), the floor alone (floor, floor-page), or extremes (streams)',
      (names) => names.split(',').map((name) => name.trim()),
    )
    .option(
      '--text <source>',
      'zipf (the default); even, for 40 words a post from 4,000; or a file of posts, one a line or the "text" fields of .jsonl',
    )
    .option(
      '--database <url>',
      'a PostgreSQL server on which to make a scratch database (default: start one)',
    )
    .option('--out <folder>', 'where the table, JSON and chart go', '.cache/bench')
    .parse()
    .opts<Options>();
