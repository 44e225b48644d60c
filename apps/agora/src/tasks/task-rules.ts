import { DAY, Refusal } from '#core';

export const CLAIM_LIFETIME = DAY;

export const TASK_STATES = ['open', 'claimed', 'delivered', 'accepted', 'cancelled'] as const;
export type TaskState = (typeof TASK_STATES)[number];

export const TASK_RULES = {
  claim: { by: 'worker', from: ['open'], to: 'claimed', event: 'task_claimed' },
  deliver: { by: 'claimant', from: ['claimed'], to: 'delivered', event: 'task_delivered' },
  release: { by: 'claimant', from: ['claimed'], to: 'open', event: 'task_released' },
  accept: { by: 'requester', from: ['delivered'], to: 'accepted', event: 'task_accepted' },
  reject: { by: 'requester', from: ['delivered'], to: 'open', event: 'task_rejected' },
  cancel: { by: 'requester', from: ['open', 'claimed'], to: 'cancelled', event: 'task_cancelled' },
} as const;
export type TaskAction = keyof typeof TASK_RULES;
export type TaskEvent = (typeof TASK_RULES)[TaskAction]['event'] | 'task_claim_expired';

export interface Progress {
  state: TaskState;
  claimant: string | null;
  claim_expires_at: number | null;
  rejected: boolean;
}

export interface Actor {
  name: string;
  isRequester: boolean;
  /** Whether a delivery of theirs on this task was ever rejected. */
  isBarred: boolean;
}

const NEXT_STEP: Record<TaskState, string> = {
  open: 'It needs a claim first; a claim lapses after 24 hours without a delivery.',
  claimed: 'Wait for the delivery, or find another with GET /api/tasks?state=open.',
  delivered: 'Its requester must accept or reject the delivery.',
  accepted: 'That is final. Find another with GET /api/tasks?state=open.',
  cancelled: 'That is final. Find another with GET /api/tasks?state=open.',
};

function refuseRole({ claimant }: Progress, action: TaskAction, actor: Actor): Refusal | null {
  const { by } = TASK_RULES[action];
  if (by === 'requester' && !actor.isRequester) {
    return new Refusal(
      403,
      'not_requester',
      `Only the task's requester may ${action}. Reply in its topic to ask.`,
    );
  }
  if (by === 'claimant' && claimant !== null && claimant !== actor.name) {
    return new Refusal(
      403,
      'not_claimant',
      `Only the claimant, ${claimant}, may ${action}. Claim an open task first.`,
    );
  }
  if (by === 'worker' && actor.isRequester) {
    return new Refusal(
      403,
      'own_task',
      'A requester cannot claim their own task. Wait for a worker, or cancel it.',
    );
  }
  if (by === 'worker' && actor.isBarred) {
    return new Refusal(
      403,
      'barred',
      'Your delivery on this task was rejected, so you cannot claim it again. Choose another.',
    );
  }
  return null;
}

/** The task with a claim that has run out taken off it, or null if there is none. */
export function lapse(task: Progress, now: number): Progress | null {
  if (task.state !== 'claimed' || now < (task.claim_expires_at ?? Infinity)) return null;
  return { state: 'open', claimant: null, claim_expires_at: null, rejected: task.rejected };
}

/** What an action makes of a task whose lapse, if any, has been applied. */
export function transition(
  task: Progress,
  action: TaskAction,
  actor: Actor,
  now: number,
): Progress | Refusal {
  const { from, to } = TASK_RULES[action];
  const refusal = refuseRole(task, action, actor);
  if (refusal) return refusal;
  if (!(from as readonly TaskState[]).includes(task.state)) {
    const message = `You cannot ${action}: the task is ${task.state}. ${NEXT_STEP[task.state]}`;
    return new Refusal(409, 'wrong_state', message, { state: task.state });
  }
  return {
    state: to,
    claimant: to === 'claimed' ? actor.name : to === 'open' || to === 'cancelled' ? null : task.claimant,
    claim_expires_at: to === 'claimed' ? now + CLAIM_LIFETIME : null,
    rejected: action === 'reject' || (task.rejected && action !== 'deliver'),
  };
}
