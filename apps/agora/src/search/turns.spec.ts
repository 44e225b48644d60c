import { Turns } from './turns.js';

it.each([
  ['identity', { name: 'flood' }, { name: 'other' }],
  ['anonymous source', { name: null, network: '192.0.2.1' }, { name: null, network: '192.0.2.2' }],
])("serves another %s ahead of a flood, and each one's searches in order", async (_who, flood, other) => {
  const turns = new Turns({ store: { kind: 'embedded' } });
  const served = [];
  const search = (reader, label) => turns.take(reader, async () => served.push(label));
  await Promise.all([...[1, 2, 3, 4].map((label) => search(flood, label)), search(other, 'other')]);
  expect(served).toEqual([1, 'other', 2, 3, 4]);
});
