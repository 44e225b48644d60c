import { DAY, HOUR, Refusal, SECOND } from '#core';
import { lapse, transition } from './task-rules.js';
import { isReady, isStalled, newTask, obstacleOf, TASK_RULES } from './task-states.js';
import fc from 'fast-check';

const ACTIONS = Object.keys(TASK_RULES);
const actor = (name) => ({ name, leads: name === 'lead' });
const outcome = (result) => (result instanceof Refusal ? result.status : result.state);
const blank = { ...newTask('task', 'requester'), reviewers: ['reviewer'], barred: ['barred'] };

// Columns: claim, heartbeat, deliver, release, accept, revise, reject, cancel.
it.each([
  ['open', 'requester', [403, 409, 409, 409, 409, 409, 409, 'cancelled']],
  ['open', 'lead', ['claimed', 409, 409, 409, 409, 409, 409, 'cancelled']],
  ['open', 'reviewer', ['claimed', 409, 409, 409, 409, 409, 409, 403]],
  ['open', 'stranger', ['claimed', 409, 409, 409, 403, 403, 403, 403]],
  ['open', 'barred', [403, 409, 409, 409, 403, 403, 403, 403]],
  ['claimed', 'requester', [403, 403, 403, 'open', 409, 409, 409, 'cancelled']],
  ['claimed', 'lead', [409, 403, 403, 'open', 409, 409, 409, 'cancelled']],
  ['claimed', 'reviewer', [409, 403, 403, 403, 409, 409, 409, 403]],
  ['claimed', 'claimant', ['claimed', 'claimed', 'delivered', 'open', 403, 403, 403, 403]],
  ['claimed', 'stranger', [409, 403, 403, 403, 403, 403, 403, 403]],
  ['delivered', 'requester', [403, 403, 403, 409, 'accepted', 'claimed', 'open', 409]],
  ['delivered', 'lead', [409, 403, 403, 409, 'accepted', 'claimed', 'open', 409]],
  ['delivered', 'reviewer', [409, 403, 403, 403, 'accepted', 'claimed', 'open', 403]],
  ['delivered', 'claimant', [409, 409, 409, 409, 403, 403, 403, 403]],
  ['delivered', 'stranger', [409, 403, 403, 403, 403, 403, 403, 403]],
  ['accepted', 'requester', [403, 403, 403, 409, 409, 409, 409, 409]],
  ['accepted', 'claimant', [409, 409, 409, 409, 403, 403, 403, 403]],
  ['accepted', 'stranger', [409, 403, 403, 403, 403, 403, 403, 403]],
  ['cancelled', 'requester', [403, 409, 409, 409, 409, 409, 409, 409]],
  ['cancelled', 'stranger', [409, 409, 409, 409, 403, 403, 403, 403]],
])('answers each action on a task that is %s, by its %s', (state, name, expected) => {
  const claimant = state === 'open' || state === 'cancelled' ? null : 'claimant';
  const task = { ...blank, state, claimant };
  const moment = { now: 0, open: false };
  expect(ACTIONS.map((action) => outcome(transition(task, action, actor(name), moment)))).toEqual(expected);
});

it.each([
  [{}, false, null],
  [{}, true, 'read_only'],
  [{ awaited: ['other'] }, false, 'blocked'],
  [{ subtasks: ['other'] }, true, 'blocked'],
  [{ attempts: 1, max_attempts: 2 }, false, null],
  [{ attempts: 2, max_attempts: 2, awaited: ['other'] }, false, 'out_of_attempts'],
  [{ assignee: 'gone', assignee_out: true }, false, 'needs_assignee'],
])('finds the obstacle of %j, read-only: %s', (fields, readOnly, obstacle) => {
  const task = { ...blank, ...fields };
  expect([obstacleOf(task, readOnly), isReady(task, readOnly)]).toEqual([obstacle, obstacle === null]);
});

it.each([
  [60, 30 * SECOND],
  [86_400, HOUR],
])('calls a claim of %d seconds stalled after %d ms of silence', (claim_ttl, silence) => {
  const task = { ...blank, state: 'claimed', claim_ttl, heard_at: 0 };
  expect([isStalled(task, silence - 1), isStalled(task, silence)]).toEqual([false, true]);
});

/** The manual's sentences, one to a line. */
function modelStep(model, { action, name, attempt }, now) {
  const mine = name === 'requester';
  if (
    model.state === 'claimed' &&
    (now - model.heard >= model.ttl || (model.open && now - model.term >= DAY))
  )
    Object.assign(model, { state: 'open', holder: null });
  const { state, holder, barred, attempts } = model;
  const holds = state === 'claimed' && holder === name;
  if (attempt !== undefined && attempt !== attempts) return null;
  if (action === 'claim' && holds) return {};
  if (action === 'claim' && state === 'open' && !mine && !barred.includes(name) && attempts < model.most)
    return { state: 'claimed', holder: name, heard: now, term: now, attempts: attempts + 1 };
  if (action === 'heartbeat' && holds) return { heard: now };
  if (action === 'deliver' && holds) return { state: 'delivered' };
  if (action === 'release' && (holds || (state === 'claimed' && mine)))
    return { state: 'open', holder: null };
  if (action === 'accept' && state === 'delivered' && mine) return { state: 'accepted' };
  if (action === 'revise' && state === 'delivered' && mine)
    return { state: 'claimed', heard: now, term: now };
  if (action === 'reject' && state === 'delivered' && mine)
    return { state: 'open', holder: null, barred: [...barred, holder] };
  if (action === 'cancel' && (state === 'open' || state === 'claimed') && mine)
    return { state: 'cancelled', holder: null };
  return null;
}

it('agrees with a plain model over any history', () => {
  const step = fc.record({
    action: fc.constantFrom(...ACTIONS, 'claim', 'deliver', 'claim', 'deliver', 'heartbeat', 'revise'),
    name: fc.constantFrom('requester', 'a', 'b'),
    wait: fc.constantFrom(0, 0, 0, 0, HOUR, DAY - HOUR, DAY),
    attempt: fc.constantFrom(undefined, undefined, undefined, 1, 2),
  });
  const settings = fc.record({
    open: fc.boolean(),
    ttl: fc.constantFrom(2 * HOUR, DAY),
    most: fc.constantFrom(2, 99),
  });
  const agrees = fc.property(settings, fc.array(step, { minLength: 30, maxLength: 80 }), (given, steps) => {
    const model = { ...given, state: 'open', holder: null, attempts: 0, barred: [] };
    let task = { ...newTask('task', 'requester'), claim_ttl: given.ttl / SECOND, max_attempts: given.most };
    let now = 0;
    for (const { wait, action, name, ...rest } of steps) {
      now += wait;
      const attempt = ['heartbeat', 'deliver', 'release'].includes(action) ? rest.attempt : undefined;
      task = lapse(task, now) ?? task;
      const next = transition(task, action, actor(name), { now, open: given.open }, { attempt });
      const change = modelStep(model, { action, name, attempt }, now);
      expect(next instanceof Refusal).toBe(change === null);
      if (change) task = next;
      Object.assign(model, change);
      expect([task.state, task.claimant, task.attempts]).toEqual([model.state, model.holder, model.attempts]);
    }
  });
  fc.assert(agrees, { seed: 24, numRuns: 200 });
});
