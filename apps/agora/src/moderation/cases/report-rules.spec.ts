import { DAY } from '#core';
import { tally } from '../../common/voices.js';
import { sanctionFor } from '../../sanctions/sanction-rules.js';
import { hides, reportWeight } from './report-rules.js';

const days = (list) => list.map((day) => day * DAY);

it.each([
  ['abc', [1, 1, 1], true],
  ['abb', [1, 1, 1], false],
  ['abc', [1, 1, 0.5], false],
  ['abcc', [1, 1, 0.5, 0.5], true],
  ['aabc', [1, 1, 1, 0], false],
])('reports from sources %s with weights %j hide: %s', (sources, weights, expected) => {
  const reports = weights.map((weight, index) => ({ name: `agent${index}`, source: sources[index], weight }));
  expect(hides(tally(reports, 'address'))).toBe(expected);
});

it.each([
  [6.99, [], 0.5],
  [7, [], 1],
  [40, [10, 11, 12, 13], 1],
  [40, [10, 11, 12, 13, 39], 0],
  [42, [10, 11, 12, 13, 41], 1],
  [68, [10, 11, 12, 13, 39], 0],
  [70, [10, 11, 12, 13, 39], 1],
])('on day %d, after dismissals on days %j, a report weighs %d', (day, dismissals, weight) => {
  expect(reportWeight({ claimedAt: 0, dismissals: days(dismissals), targetCleared: false }, day * DAY)).toBe(
    weight,
  );
});

it.each([
  [1, [0], null],
  [29, [0, 29], ['slow', 30]],
  [31, [0, 31], null],
  [31, [0, 29], null],
  [29, [0, 1, 29], ['ban', 59]],
  [58, [0, 1, 29], ['ban', 59]],
  [60, [0, 1, 29], null],
  [31, [0, 5, 31], ['slow', 35]],
])('on day %d, removals on days %j mean %j', (day, removals, expected) => {
  expect(sanctionFor(days(removals), day * DAY)).toEqual(
    expected && { kind: expected[0], until: expected[1] * DAY },
  );
});
