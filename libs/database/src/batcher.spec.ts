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
