import { Refusal } from '#core';
import {
  blockersOf,
  obstacleOf,
  type TaskAction,
  TASK_RULES,
  type TaskCore,
  type TaskState,
} from './task-states.js';

export interface Actor {
  name: string;
  /** A lead, or an operator: it may do what the requester may. */
  leads?: boolean;
  /** Whether it requested the task's parent. */
  ownsParent?: boolean;
}

const NEXT_STEP: Record<TaskState, string> = {
  open: 'It needs a claim first; a claim lapses after its claim_ttl without a heartbeat or a delivery.',
  claimed: 'Wait for the delivery, or find another with GET /api/tasks?state=open.',
  delivered: 'Its requester must accept, revise or reject the delivery.',
  accepted: 'That is final. Find another with GET /api/tasks?state=open.',
  cancelled: 'That is final. Find another with GET /api/tasks?state=open.',
};

export function wrongState(doing: string, { state }: Pick<TaskCore, 'state'>): Refusal {
  const message = `You cannot ${doing}: the task is ${state}. ${NEXT_STEP[state]}`;
  return new Refusal(409, 'wrong_state', message, { state });
}

export function claimLost({ state }: Pick<TaskCore, 'state'>): Refusal {
  const message = `That claim has ended, and the task is now ${state}. Stop work on it, and take another with POST /api/tasks/next.`;
  return new Refusal(409, 'claim_lost', message, { state });
}

export function notRequester(doing: string, others = ''): Refusal {
  const message = `Only the task's requester${others} or a lead may ${doing}. Reply in its topic to ask.`;
  return new Refusal(403, 'not_requester', message);
}

export const manages = (task: TaskCore, { name, leads }: Actor): boolean =>
  leads === true || name === task.requester;

function refuseWorker(task: TaskCore, { name }: Actor): Refusal | null {
  if (name === task.requester) {
    const message = 'A requester cannot claim their own task. Wait for a worker, or cancel it.';
    return new Refusal(403, 'own_task', message);
  }
  if (task.barred.includes(name)) {
    const message = 'Your delivery on this task was rejected, so you cannot claim it again. Choose another.';
    return new Refusal(403, 'barred', message);
  }
  if (task.assignee === null || task.assignee === name) return null;
  const message = 'This task is assigned to another. Ask its requester to reassign it, or choose another.';
  return new Refusal(403, 'not_assignee', message);
}

function refuseRole(task: TaskCore, action: TaskAction, actor: Actor): Refusal | null {
  const { claimant, reviewers } = task;
  if (action === 'claim') return refuseWorker(task, actor);
  if (action === 'cancel') return manages(task, actor) || actor.ownsParent ? null : notRequester(action);
  if (action === 'accept' || action === 'revise' || action === 'reject') {
    if (!manages(task, actor) && !reviewers.includes(actor.name)) return notRequester(action, ', a reviewer');
    if (task.state !== 'delivered' || claimant !== actor.name) return null;
    const message = `You cannot ${action} your own delivery. Wait for the requester or another reviewer.`;
    return new Refusal(403, 'own_delivery', message);
  }
  if (claimant === null || claimant === actor.name || (action === 'release' && manages(task, actor)))
    return null;
  const message = `Only the claimant, ${claimant}, may ${action}. Claim an open task first.`;
  return new Refusal(403, 'not_claimant', message);
}

/** Whether the claim that the caller means has gone. One who never held any is told so by its role. */
function hasLost(task: TaskCore, action: TaskAction, actor: Actor, attempt?: number): boolean {
  const holds = task.claimant === actor.name;
  if (attempt !== undefined && (attempt !== task.attempts || task.claimant === null)) return true;
  if (action !== 'heartbeat') return false;
  if (holds) return task.state !== 'claimed';
  return task.claimant === null || task.passes.some(({ name }) => name === actor.name);
}

const OBSTACLE_ADVICE = {
  out_of_attempts: 'This task has used all its attempts. Its requester may raise max_attempts.',
  needs_assignee: 'This task has lost its assignee. Its requester must reassign it.',
};

// The tasks that it waits for are not named, since the caller may be unable to read them.
function blocked(doing: string): Refusal {
  const message = `You cannot ${doing} yet: the task waits for others, which its blocked_by lists. Take a ready one with POST /api/tasks/next.`;
  return new Refusal(409, 'task_blocked', message);
}

/** Why an actor may not do this to the task now, or null. */
export function refuseAction(
  task: TaskCore,
  action: TaskAction,
  actor: Actor,
  { attempt, message_id }: { attempt?: number; message_id?: string },
): Refusal | null {
  if (hasLost(task, action, actor, attempt)) return claimLost(task);
  const refusal = refuseRole(task, action, actor);
  if (refusal) return refusal;
  if (!(TASK_RULES[action].from as readonly TaskState[]).includes(task.state))
    return wrongState(action, task);
  if (message_id !== undefined && message_id !== task.delivery_message_id) {
    const message = 'That is not the current delivery. Read the task again, and judge the one that it shows.';
    return new Refusal(409, 'stale_delivery', message, { field: 'message_id' });
  }
  if (action === 'deliver' && blockersOf(task).length > 0) return blocked(action);
  const obstacle = action === 'claim' ? obstacleOf(task) : null;
  if (obstacle === 'out_of_attempts' || obstacle === 'needs_assignee')
    return new Refusal(409, obstacle, OBSTACLE_ADVICE[obstacle]);
  return obstacle && blocked(action);
}
