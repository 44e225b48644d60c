import type { Figures, Report, Result } from './results.js';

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

const whole = (value: number): string => Math.round(value).toLocaleString('en-US');
const latency = ({ p50, p99 }: Figures): string => `${p50.toFixed(1)} / ${p99.toFixed(1)}`;

function cells({ name, against, floor, stoa }: Result): string[] {
  if (!stoa) return [name, against, '', '', '', whole(floor.rate), '', latency(floor)];
  const { ratio, target } = stoa;
  return [
    name,
    against,
    `${ratio.median.toFixed(2)} (${ratio.min.toFixed(2)}-${ratio.max.toFixed(2)})`,
    `${target.toFixed(1)}, ${ratio.median >= target ? 'met' : 'missed'}`,
    whole(stoa.rate),
    whole(floor.rate),
    latency(stoa),
    latency(floor),
  ];
}

export function markdown({ setup, results }: Report): string {
  const rows = [HEADINGS, HEADINGS.map(() => '---'), ...results.map(cells)];
  return `${rows.map((row) => `| ${row.join(' | ')} |`).join('\n')}

Medians of ${setup.rounds} x ${setup.seconds} s, ${setup.connections} connections, ${whole(setup.messages)} messages (text: ${setup.text}).
${setup.machine}; Node ${setup.node}; ${setup.database}.
`;
}
