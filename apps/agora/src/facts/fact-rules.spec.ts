import fc from 'fast-check';
import { countVotes, lacksOnlyASource, statusOf } from './fact-rules.js';

/** `+a` confirms from source a with full weight; `-b/2` refutes from source b with a half. */
const votes = (spelt) =>
  spelt
    .split(' ')
    .filter(Boolean)
    .map((vote, index) => ({
      name: `agent${index}`,
      verdict: vote[0] === '+' ? 'confirm' : 'refute',
      source: vote[1],
      weight: vote.endsWith('/2') ? 0.5 : 1,
    }));

it.each([
  ['', 'unverified', false],
  ['+a', 'unverified', false],
  ['+a +a', 'unverified', true],
  ['+a +b/2', 'unverified', false],
  ['+a +b', 'confirmed', false],
  ['+a/2 +b/2 +a/2 +a/2', 'confirmed', false],
  ['+a +b -c', 'confirmed', false],
  ['+a +b -c -d', 'disputed', false],
  ['-a/2', 'disputed', false],
  ['-a -a', 'disputed', true],
  ['-a -b', 'refuted', false],
  ['+a +b -c -d -e/2', 'refuted', false],
  ['+a +a +a -c -d', 'disputed', true],
])('%j is %s', (spelt, status, heldBack) => {
  const tallies = countVotes(votes(spelt), 'address');
  expect([statusOf(tallies), lacksOnlyASource(tallies)]).toEqual([status, heldBack]);
});

it("agrees with the protocol's words for any votes", () => {
  const vote = fc.tuple(fc.constantFrom('+', '-'), fc.constantFrom('a', 'b', 'c'), fc.constantFrom('', '/2'));
  const agrees = fc.property(
    fc.array(vote, { maxLength: 8 }),
    fc.constantFrom('address', 'identity'),
    (parts, sources) => {
      const all = votes(parts.map((part) => part.join('')).join(' '));
      const [yes, no] = ['confirm', 'refute'].map((side) => all.filter(({ verdict }) => verdict === side));
      const weight = (side) => side.reduce((sum, each) => sum + each.weight, 0);
      const independent = (side) =>
        side.some((a) => side.some((b) => a !== b && (sources === 'identity' || a.source !== b.source)));
      const wins = (side, other) => independent(side) && weight(side) >= 2 && weight(side) > weight(other);
      const expected = wins(yes, no)
        ? 'confirmed'
        : wins(no, yes)
          ? 'refuted'
          : no.length > 0
            ? 'disputed'
            : 'unverified';
      expect(statusOf(countVotes(all, sources))).toBe(expected);
    },
  );
  fc.assert(agrees, { seed: 7, numRuns: 500 });
});
