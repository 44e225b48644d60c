import { Batcher } from './batcher.js';

const cancelled = () =>
  Object.assign(new Error('canceling statement due to statement timeout'), { code: '57014' });

it('serves readers that come while one page is slow', async () => {
  let finish;
  const pages = new Batcher<string, string>(
    async (items) => {
      if (items.includes('slow')) await new Promise((resolve) => (finish = resolve));
      return items;
    },
    { reads: true },
  );
  const slow = pages.add('slow');
  await new Promise((resolve) => setImmediate(resolve));
  expect(await pages.add('quick')).toBe('quick');
  finish();
  expect(await slow).toBe('slow');
});

it('runs full batches of reads side by side, but only three', async () => {
  const finishers = [];
  const pages = new Batcher<number, number>(
    (items) => new Promise((resolve) => finishers.push(() => resolve(items))),
    { reads: true, maxSize: 2 },
  );
  const all = Promise.all([1, 2, 3, 4, 5, 6, 7, 8].map((item) => pages.add(item)));
  await new Promise((resolve) => setImmediate(resolve));
  expect(finishers).toHaveLength(3);
  for (const finish of finishers.splice(0)) finish();
  await new Promise((resolve) => setImmediate(resolve));
  finishers[0]();
  expect(await all).toEqual([1, 2, 3, 4, 5, 6, 7, 8]);
});

it('fails only the page that timed out, not those that shared its query or queued behind it', async () => {
  const pages = new Batcher<string, string>(
    async (items) => {
      if (items.includes('slow')) throw cancelled();
      return items;
    },
    { reads: true, maxSize: 2 },
  );
  const outcomes = await Promise.allSettled(['beside', 'slow', 'behind'].map((item) => pages.add(item)));
  expect(outcomes).toMatchObject([{ value: 'beside' }, { reason: { code: '57014' } }, { value: 'behind' }]);
});

it('never runs a write again after a fault that may have followed its commit', async () => {
  let runs = 0;
  const writes = new Batcher<string, string>(async () => {
    runs++;
    throw cancelled();
  });
  const outcomes = await Promise.allSettled(['a', 'b'].map((item) => writes.add(item)));
  expect([runs, ...outcomes.map(({ status }) => status)]).toEqual([1, 'rejected', 'rejected']);
});
