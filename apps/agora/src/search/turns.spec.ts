import { Turns } from './turns.js';

it("serves another reader ahead of a flood, and each reader's searches in order", async () => {
  const turns = new Turns({ store: { kind: 'embedded' } });
  const served = [];
  const search = (name, label) => turns.take({ name }, async () => served.push(label));
  await Promise.all([...[1, 2, 3, 4].map((label) => search('flood', label)), search('other', 'other')]);
  expect(served).toEqual([1, 'other', 2, 3, 4]);
});
