import { mapInSlices } from './slices.js';

it('lets other work in between slow items, and keeps their order', async () => {
  let otherServed = false;
  setImmediate(() => (otherServed = true));
  const done = await mapInSlices(['a', 'b'], (item) => {
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 10);
    return [item, otherServed];
  });
  expect(done).toEqual([
    ['a', false],
    ['b', true],
  ]);
});
