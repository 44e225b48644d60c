import { planProbes } from './probes.js';

const counts = new Map(Object.entries({ rare: 100, odd: 9000, usual: 40_000, everywhere: 500_000 }));
const concepts = [...counts.keys()].map((lexeme) => ({ lexeme, weight: 1, completions: [] }));

it.each([
  ['no filter', 1_000_000, ["('rare')"]],
  ['a filter that leaves a half', 500_000, ["('rare')"]],
  ['one that leaves more than an era, which could hold every use of a word', 17_000, ["('rare')", "('odd')"]],
  ['one that leaves a hundredth', 10_000, ["('rare')", "('odd' | 'usual')"]],
  ['one that leaves few enough to score', 2000, ["('rare' | 'odd' | 'usual' | 'everywhere')"]],
])('fetches all matches of the words that are rare behind %s', (_filter, filtered, queries) => {
  const probes = planProbes(concepts, { total: 1_000_000, counts }, 600, filtered);
  expect(probes.filter(({ few }) => few).map(({ query }) => query)).toEqual(queries);
});
