import { Refusal } from '#core';
import { edgesOf, findCycle, finish, GRAPH_LIMITS, relink } from '../../apps/agora/src/tasks/task-graph.js';
import { transition } from '../../apps/agora/src/tasks/task-rules.js';
import { blockersOf, isFinal, isReady, newTask } from '../../apps/agora/src/tasks/task-states.js';
import { impliedBlockers, impliedReady, isDeadlocked } from './task-model.js';
import fc from 'fast-check';

const graphOf = (ids) => new Map(ids.map((id) => [id, newTask(id, 'owner')]));
const withChanges = (graph, tasks) => new Map([...graph, ...tasks.map((task) => [task.task_id, task])]);
const names = (count) => Array.from({ length: count }, (_, at) => `t${at}`);

it('keeps what each task waits for equal to what the links imply, and lets in no cycle', () => {
  const IDS = names(7);
  const id = fc.constantFrom(...IDS);
  const step = fc.oneof(
    fc.record({ id, depends_on: fc.array(id, { maxLength: 2 }) }),
    fc.record({ id, parent: fc.option(id), by: fc.constantFrom('owner', 'worker') }),
    fc.record({ id, actions: fc.subarray(['claim', 'deliver', 'accept']) }),
    fc.record({ id, actions: fc.tuple(fc.constantFrom('claim', 'release', 'revise', 'reject', 'cancel')) }),
  );
  const seen = { refused: 0, blocked: 0 };
  const holds = fc.property(fc.array(step, { minLength: 20, maxLength: 50 }), (steps) => {
    let graph = graphOf(IDS);
    const isEarly = (each) => ['open', 'claimed'].includes(graph.get(each).state);
    for (const { id: task_id, actions = [], by = 'owner', ...links } of steps) {
      for (const action of actions) {
        const name = ['claim', 'deliver'].includes(action) ? 'worker' : 'owner';
        const next = transition(graph.get(task_id), action, { name }, { now: 0, open: false });
        if (next instanceof Refusal) continue;
        graph = withChanges(graph, [next]);
        if (isFinal(next)) graph = withChanges(graph, finish(graph, next));
      }
      if (Object.keys(links).length > 0 && isEarly(task_id) && (!links.parent || isEarly(links.parent))) {
        const changed = relink(graph, [{ task_id, ...links }], IDS, by);
        const next = Array.isArray(changed) && withChanges(graph, changed);
        if (!next || findCycle(IDS, (each) => edgesOf(next.get(each)))) seen.refused++;
        else {
          const parent = links.parent !== graph.get(task_id).parent && graph.get(links.parent);
          const tie = parent && { tied_to: parent.claimant === by ? parent.attempts : null };
          graph = withChanges(next, [{ ...next.get(task_id), ...tie }]);
        }
      }
      expect(IDS.map((each) => [blockersOf(graph.get(each)).sort(), isReady(graph.get(each))])).toEqual(
        IDS.map((each) => [impliedBlockers(graph, each), impliedReady(graph, each)]),
      );
      expect(isDeadlocked(graph)).toBe(false);
      if (blockersOf(graph.get(task_id)).length > 0) seen.blocked++;
    }
  });
  fc.assert(holds, { seed: 17, numRuns: 150 });
  expect(Math.min(seen.refused, seen.blocked)).toBeGreaterThan(100);
});

it.each([
  ['waiters', GRAPH_LIMITS.waiters, () => ({ depends_on: ['hub'] })],
  ['subtasks', GRAPH_LIMITS.subtasks, () => ({ parent: 'hub' })],
  ['depth', GRAPH_LIMITS.depth - 1, (at) => ({ parent: at === 0 ? 'hub' : `t${at - 1}` })],
])('names the first task that passes the limit of %s', (problem, most, links) => {
  const ids = names(most + 1);
  const changes = ids.map((task_id, at) => ({ task_id, ...links(at) }));
  const graph = graphOf(['hub', ...ids]);
  expect(relink(graph, changes.slice(0, -1), [], 'owner')).toBeInstanceOf(Array);
  expect(relink(graph, changes, [], 'owner')).toEqual({ task_id: ids.at(-1), problem });
});

it('counts inherited dependencies toward their limit', () => {
  const ids = names(GRAPH_LIMITS.awaited);
  const changes = [
    { task_id: 'top', depends_on: ids },
    { task_id: 'part', parent: 'top', depends_on: ['more'] },
  ];
  const graph = graphOf([...ids, 'top', 'part', 'more']);
  expect(relink(graph, changes, [], 'owner')).toEqual({ task_id: 'part', problem: 'awaited' });
});

it('follows a chain of any length without recursion', () => {
  const next = (last) => (id) => (Number(id) < 50_000 ? [String(Number(id) + 1)] : last);
  expect(findCycle(['0'], next([]))).toBeNull();
  expect(findCycle(['0'], next(['49999']))).toEqual(['49999', '50000']);
});
