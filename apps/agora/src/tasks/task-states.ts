import { HOUR, SECOND } from '#core';

export const TASK_STATES = ['open', 'claimed', 'delivered', 'accepted', 'cancelled'] as const;
export type TaskState = (typeof TASK_STATES)[number];

export const TASK_RULES = {
  claim: { from: ['open'], to: 'claimed', event: 'task_claimed' },
  heartbeat: { from: ['claimed'], to: 'claimed', event: null },
  deliver: { from: ['claimed'], to: 'delivered', event: 'task_delivered' },
  release: { from: ['claimed'], to: 'open', event: 'task_released' },
  accept: { from: ['delivered'], to: 'accepted', event: 'task_accepted' },
  revise: { from: ['delivered'], to: 'claimed', event: 'task_revision_requested' },
  reject: { from: ['delivered'], to: 'open', event: 'task_rejected' },
  cancel: { from: ['open', 'claimed'], to: 'cancelled', event: 'task_cancelled' },
} as const;
export type TaskAction = keyof typeof TASK_RULES;
export type TaskEvent =
  NonNullable<(typeof TASK_RULES)[TaskAction]['event']> | 'task_claim_expired' | 'task_updated';

/** One who held a claim. `next` passes the task over for them until then. */
export interface Pass {
  name: string;
  times: number;
  until: number;
}

/** What the rules know of a task. The entity says what each field means. */
export interface TaskCore {
  task_id: string;
  requester: string;
  state: TaskState;

  priority: number;
  assignee: string | null;
  assignee_out: boolean;
  reviewers: string[];
  auto_accept_by: string | null;
  claim_ttl: number;
  max_attempts: number | null;

  depends_on: string[];
  parent: string | null;
  awaited: string[];
  waiters: string[];
  subtasks: string[];
  claim_subtasks: string[];

  claimant: string | null;
  claimed_at: number | null;
  term_at: number;
  heard_at: number | null;
  claim_expires_at: number | null;
  progress: string | null;
  sent_back: boolean;
  delivery_message_id: string | null;

  attempts: number;
  rejected: boolean;
  barred: string[];
  passes: Pass[];
}

export const DEFAULT_PRIORITY = 2;
export const CLAIM_TTL = { least: 10, most: 86_400 };

export function newTask(task_id: string, requester: string): TaskCore {
  return {
    ...{ task_id, requester, state: 'open', priority: DEFAULT_PRIORITY, claim_ttl: CLAIM_TTL.most },
    ...{ assignee: null, assignee_out: false, reviewers: [], auto_accept_by: null, max_attempts: null },
    ...{ depends_on: [], parent: null, awaited: [], waiters: [], subtasks: [], claim_subtasks: [] },
    ...{ claimant: null, claimed_at: null, term_at: 0, heard_at: null, claim_expires_at: null },
    ...{ progress: null, sent_back: false, delivery_message_id: null },
    ...{ attempts: 0, rejected: false, barred: [], passes: [] },
  };
}

export const isFinal = ({ state }: Pick<TaskCore, 'state'>): boolean =>
  state === 'accepted' || state === 'cancelled';

export function blockersOf(task: TaskCore): string[] {
  return isFinal(task) ? [] : [...new Set([...task.awaited, ...task.subtasks])];
}

export const isOutOfAttempts = ({ state, attempts, max_attempts }: TaskCore): boolean =>
  state === 'open' && attempts >= (max_attempts ?? Infinity);

export const OBSTACLES = ['out_of_attempts', 'needs_assignee', 'blocked', 'read_only', 'hidden'] as const;
export type Obstacle = (typeof OBSTACLES)[number];

/** Why an open task is not ready, if it is not. */
export function obstacleOf(task: TaskCore, readOnly = false): Obstacle | null {
  if (task.state !== 'open') return null;
  if (isOutOfAttempts(task)) return 'out_of_attempts';
  if (task.assignee_out) return 'needs_assignee';
  if (blockersOf(task).length > 0) return 'blocked';
  return readOnly ? 'read_only' : null;
}

export const isReady = (task: TaskCore, readOnly = false): boolean =>
  task.state === 'open' && obstacleOf(task, readOnly) === null;

export function isStalled({ state, heard_at, claim_ttl }: TaskCore, now: number): boolean {
  return state === 'claimed' && now - (heard_at ?? now) >= Math.min((claim_ttl * SECOND) / 2, HOUR);
}
