import type { Result } from './results.js';

const WIDTH = 760;
const LEFT = 200;
const PLOT = 490;
const TOP = 64;
const ROW = 32;

const escape = (text: string): string => text.replace(/[<>&]/g, (sign) => `&#${sign.charCodeAt(0)};`);

/** An SVG bar per workload that has a target: the median ratio to the floor, its range over the rounds, and the target. */
export function chart(results: readonly Result[]): string {
  const rows = results.flatMap(({ name, stoa }) =>
    stoa?.target ? [{ name, ratio: stoa.ratio, target: stoa.target }] : [],
  );
  const scale = Math.max(1.1, ...rows.flatMap(({ ratio, target }) => [ratio.max, target]));
  const x = (ratio: number): number => Math.round(LEFT + (ratio / scale) * PLOT);
  const bottom = TOP + rows.length * ROW;

  const bars = rows.map(({ name, ratio, target }, index) => {
    const y = TOP + (index + 0.5) * ROW;
    const colour = ratio.median >= target ? '#6ea8dc' : '#e8a15c';
    return `<text x="${LEFT - 10}" y="${y + 4}" text-anchor="end">${escape(name)}</text>
<rect x="${LEFT}" y="${y - 9}" width="${x(ratio.median) - LEFT}" height="18" fill="${colour}"/>
<path d="M${x(ratio.min)} ${y}H${x(ratio.max)}" stroke="#222" stroke-width="1.5"/>
<path d="M${x(target)} ${y - 8}l-4 -7h8z" fill="#222"/>
<text x="${WIDTH - 20}" y="${y + 4}" text-anchor="end">${ratio.median.toFixed(2)}</text>`;
  });

  const title = "Stoa's request rate as a share of a bare Fastify and pg server's";
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${bottom + 36}" role="img" font-family="sans-serif" font-size="13" fill="#222">
<title>${title}</title>
<rect width="100%" height="100%" fill="#fff"/>
<text x="20" y="26" font-size="15" font-weight="bold">${title}</text>
<text x="20" y="46" fill="#555">Bar: median. Line: range of the rounds. Triangle: target.</text>
${bars.join('\n')}
<path d="M${x(1)} ${TOP}V${bottom + 4}" stroke="#555" stroke-dasharray="4 3"/>
<text x="${x(1)}" y="${bottom + 20}" text-anchor="middle" fill="#555">floor = 1</text>
</svg>
`;
}
