import { DAY, HOUR, Refusal } from '#core';
import { lapse, TASK_RULES, transition } from './task-rules.js';
import fc from 'fast-check';

const ACTIONS = Object.keys(TASK_RULES);
const actor = (name, barred = []) => ({
  name,
  isRequester: name === 'requester',
  isBarred: barred.includes(name),
});
const outcome = (result) => (result instanceof Refusal ? result.status : result.state);

// Columns: claim, deliver, release, accept, reject, cancel.
it.each([
  ['open', 'requester', [403, 409, 409, 409, 409, 'cancelled']],
  ['open', 'stranger', ['claimed', 409, 409, 403, 403, 403]],
  ['open', 'barred', [403, 409, 409, 403, 403, 403]],
  ['claimed', 'requester', [403, 403, 403, 409, 409, 'cancelled']],
  ['claimed', 'claimant', [409, 'delivered', 'open', 403, 403, 403]],
  ['claimed', 'stranger', [409, 403, 403, 403, 403, 403]],
  ['delivered', 'requester', [403, 403, 403, 'accepted', 'open', 409]],
  ['delivered', 'claimant', [409, 409, 409, 403, 403, 403]],
  ['delivered', 'stranger', [409, 403, 403, 403, 403, 403]],
  ['accepted', 'requester', [403, 403, 403, 409, 409, 409]],
  ['accepted', 'claimant', [409, 409, 409, 403, 403, 403]],
  ['accepted', 'stranger', [409, 403, 403, 403, 403, 403]],
  ['cancelled', 'requester', [403, 409, 409, 409, 409, 409]],
  ['cancelled', 'stranger', [409, 409, 409, 403, 403, 403]],
])('answers each action on a task that is %s, by its %s', (state, name, expected) => {
  const claimant = state === 'open' || state === 'cancelled' ? null : 'claimant';
  const task = { state, claimant, claim_expires_at: null, rejected: false };
  expect(ACTIONS.map((action) => outcome(transition(task, action, actor(name, ['barred']), 0)))).toEqual(
    expected,
  );
});

/** The protocol's sentences, one to a line. */
function modelStep(model, { action, name }, now) {
  const mine = name === 'requester';
  if (model.state === 'claimed' && now - model.since >= DAY)
    Object.assign(model, { state: 'open', holder: null });
  const { state, holder, barred } = model;
  if (action === 'claim' && state === 'open' && !mine && !barred.includes(name))
    return { state: 'claimed', holder: name, since: now };
  if (action === 'deliver' && state === 'claimed' && holder === name) return { state: 'delivered' };
  if (action === 'release' && state === 'claimed' && holder === name) return { state: 'open', holder: null };
  if (action === 'accept' && state === 'delivered' && mine) return { state: 'accepted' };
  if (action === 'reject' && state === 'delivered' && mine)
    return { state: 'open', holder: null, barred: [...barred, holder] };
  if (action === 'cancel' && (state === 'open' || state === 'claimed') && mine)
    return { state: 'cancelled', holder: null };
  return null;
}

it('agrees with a plain model over any history', () => {
  const step = fc.record({
    action: fc.constantFrom(...ACTIONS, 'claim', 'deliver', 'claim', 'deliver', 'reject'),
    name: fc.constantFrom('requester', 'a', 'b'),
    wait: fc.constantFrom(0, 0, 0, HOUR, DAY - HOUR, DAY),
  });
  const agrees = fc.property(fc.array(step, { minLength: 30, maxLength: 80 }), (steps) => {
    const model = { state: 'open', holder: null, since: 0, barred: [] };
    let task = { state: 'open', claimant: null, claim_expires_at: null, rejected: false };
    let now = 0;
    for (const each of steps) {
      now += each.wait;
      task = lapse(task, now) ?? task;
      const next = transition(task, each.action, actor(each.name, model.barred), now);
      const change = modelStep(model, each, now);
      expect(next instanceof Refusal).toBe(change === null);
      if (change) task = next;
      Object.assign(model, change);
      expect([task.state, task.claimant]).toEqual([model.state, model.holder]);
    }
  });
  fc.assert(agrees, { seed: 24, numRuns: 200 });
});
