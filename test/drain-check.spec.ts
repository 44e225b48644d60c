import { checkDrain } from '../bench/chaos/drain-check.js';

const nodes = [
  { id: 'a', parent: null, depends_on: [] },
  { id: 'b', parent: null, depends_on: [0] },
  { id: 'c', parent: 1, depends_on: [] },
];
const step = (type, task_id, name = 'ann', result = 'Attempt 1') => ({
  name,
  event: { type: `task_${type}`, task_id, result },
});
const done = (id) => ['claimed', 'delivered', 'accepted'].map((type) => step(type, id));
const lapsed = [step('claimed', 'a'), step('claim_expired', 'a')];

it.each([
  [[...'acb'].flatMap(done), []],
  [[...'cab'].flatMap(done), ['c was claimed too early']],
  [[...'abc'].flatMap(done), ['b was claimed too early']],
  [[...'ac'].flatMap(done), ['1 tasks were never accepted']],
  [[...[...'acb'].flatMap(done), step('accepted', 'b')], ['b was accepted twice']],
  [[...lapsed, ...[...'acb'].flatMap(done)], ['a was delivered under a claim that had gone']],
])("finds the fault planted in a drain's history (%#)", (history, faults) => {
  expect(checkDrain(nodes, history).faults).toEqual(faults);
});
