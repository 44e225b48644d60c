import fc from 'fast-check';
import { iso } from './clock.js';

it('writes a time as toISOString does', () => {
  const times = fc.oneof(fc.integer({ min: -8e15, max: 8e15 }), fc.integer({ min: 0, max: 2e8 }));
  fc.assert(
    fc.property(times, (time) => iso(time) === new Date(time).toISOString()),
    { seed: 1, numRuns: 5000 },
  );
});
