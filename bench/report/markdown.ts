import type { Figures, Report, Result, TimingResult } from './results.js';

const HEADINGS = [
  'Workload',
  'Floor',
  'Ratio (range)',
  'Target',
  'Stoa req/s',
  'Floor req/s',
  'Stoa p50 / p99 ms',
  'Floor p50 / p99 ms',
];

export const whole = (value: number): string => Math.round(value).toLocaleString('en-US');
const latency = ({ p50, p99 }: Figures): string => `${p50.toFixed(1)} / ${p99.toFixed(1)}`;

function cells({ name, against, floor, stoa }: Result): string[] {
  if (!stoa) return [name, against, '', '', '', whole(floor.rate), '', latency(floor)];
  const { ratio, target } = stoa;
  return [
    name,
    against,
    `${ratio.median.toFixed(2)} (${ratio.min.toFixed(2)}-${ratio.max.toFixed(2)})`,
    target ? `${target}, ${ratio.median >= target ? 'met' : 'missed'}` : '',
    whole(stoa.rate),
    whole(floor.rate),
    latency(stoa),
    latency(floor),
  ];
}

const TIMING_HEADINGS = ['Delay', 'Samples', 'p50 ms', 'p99 ms', 'Longest ms', 'Target p99 ms'];

function timingCells({ name, samples, p50, p99, max, targetMs }: TimingResult): string[] {
  const verdict = `${whole(targetMs)}, ${p99 <= targetMs ? 'met' : 'missed'}`;
  return [name, ...[samples, p50, p99, max].map(whole), verdict];
}

export function table(headings: string[], rows: string[][]): string {
  if (rows.length === 0) return '';
  return `${[headings, headings.map(() => '---'), ...rows].map((row) => `| ${row.join(' | ')} |`).join('\n')}\n\n`;
}

export function markdown({ setup, results, timings }: Report): string {
  const tables = table(HEADINGS, results.map(cells)) + table(TIMING_HEADINGS, timings.map(timingCells));
  return `${tables}Medians of ${setup.rounds} x ${setup.seconds} s, ${setup.connections} connections, ${whole(setup.messages)} messages (text: ${setup.text}).
${setup.machine}; Node ${setup.node}; ${setup.database}.
`;
}
