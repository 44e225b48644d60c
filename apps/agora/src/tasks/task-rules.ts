import { DAY, MINUTE, Refusal, SECOND } from '#core';
import { type Actor, refuseAction } from './task-refusals.js';
import { type TaskAction, TASK_RULES, type TaskCore } from './task-states.js';

/** The protocol's longest claim. On an open server only an assignee renews past it. */
const PROTOCOL_TERM = DAY;
const MOST_PASSES = 100;

export interface Moment {
  now: number;
  /** Whether strangers may claim. */
  open: boolean;
}

/** What a caller believes of the task. */
export interface Fence {
  attempt?: number;
  message_id?: string;
}

/** `shunned`: the claimant gave up or fell silent, so `next` passes the task over for them, twice as long each time. */
export function endClaim<Task extends TaskCore>(task: Task, now: number, shunned = false): Task {
  const { claimant, passes } = task;
  if (claimant === null) return task;
  const earlier = passes.find(({ name }) => name === claimant)?.times ?? 0;
  const pass = shunned
    ? { name: claimant, times: earlier + 1, until: now + MINUTE * 2 ** Math.min(earlier, 20) }
    : { name: claimant, times: earlier, until: 0 };
  return {
    ...task,
    state: 'open',
    claimant: null,
    claimed_at: null,
    claim_expires_at: null,
    heard_at: null,
    progress: null,
    sent_back: false,
    subtasks: task.subtasks.filter((id) => !task.claim_subtasks.includes(id)),
    claim_subtasks: [],
    passes: [...passes.filter(({ name }) => name !== claimant), pass].slice(-MOST_PASSES),
  };
}

/** The task with a claim that has run out taken off it, or null if there is none. */
export function lapse<Task extends TaskCore>(task: Task, now: number): Task | null {
  if (task.state !== 'claimed' || now < (task.claim_expires_at ?? Infinity)) return null;
  return endClaim(task, task.claim_expires_at as number, true);
}

function newTerm<Task extends TaskCore>(task: Task, now: number): Task {
  const claim_expires_at = now + task.claim_ttl * SECOND;
  return { ...task, state: 'claimed', term_at: now, heard_at: now, claim_expires_at };
}

export function renew<Task extends TaskCore>(task: Task, { now, open }: Moment): Task {
  const latest = open && task.assignee !== task.claimant ? task.term_at + PROTOCOL_TERM : Infinity;
  return { ...task, heard_at: now, claim_expires_at: Math.min(now + task.claim_ttl * SECOND, latest) };
}

/** What an action makes of a task whose lapse, if any, has been applied. The holder's repeated claim gives it back as it is. */
export function transition<Task extends TaskCore>(
  task: Task,
  action: TaskAction,
  actor: Actor,
  moment: Moment,
  fence: Fence = {},
): Task | Refusal {
  const { now } = moment;
  const holds = task.claimant === actor.name;
  if (action === 'claim' && holds && task.state === 'claimed') return task;
  const refusal = refuseAction(task, action, actor, fence);
  if (refusal) return refusal;
  const state = TASK_RULES[action].to;
  switch (action) {
    case 'claim':
      return { ...newTerm(task, now), claimant: actor.name, claimed_at: now, attempts: task.attempts + 1 };
    case 'heartbeat':
      return renew(task, moment);
    case 'deliver':
      return { ...task, state, claim_expires_at: null, progress: null, sent_back: false, rejected: false };
    case 'revise':
      return { ...newTerm(task, now), sent_back: true };
    case 'accept':
      return { ...task, state };
    case 'reject':
      return {
        ...endClaim(task, now),
        rejected: true,
        barred: [...task.barred, task.claimant as string],
        assignee_out: task.assignee_out || task.assignee === task.claimant,
      };
    case 'release':
    case 'cancel':
      return { ...endClaim(task, now, holds), state };
  }
}

/** A delivery is accepted at once, unless whoever asked for that made it, or the task has since been assigned to another. */
export const acceptsItself = ({ state, auto_accept_by, claimant, assignee }: TaskCore): boolean =>
  state === 'delivered' &&
  auto_accept_by !== null &&
  auto_accept_by !== claimant &&
  (assignee ?? claimant) === claimant;
