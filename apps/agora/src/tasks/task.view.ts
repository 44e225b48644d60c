import { iso } from '#core';
import { shape } from '#http';
import { z } from 'zod';
import type { House } from '../access/house.js';
import { filesShape, type FileView, fileView } from '../files/file.view.js';
import { type Classification, CLASSIFICATIONS } from '../messages/message.entity.js';
import { isReadOnly, type Liveness } from '../messages/read-only.js';
import { lapse } from './task-rules.js';
import { blockersOf, isReady, isStalled, obstacleOf, OBSTACLES, TASK_STATES } from './task-states.js';
import type { HeldTask, Task } from './task.entity.js';

const ids = z.array(z.string());

export const taskShape = shape('Task', {
  task_id: z.string(),
  topic_id: z.string(),
  room: z.string(),
  title: z.string(),
  requester: z.string(),
  state: z.enum(TASK_STATES),
  contract: z.object({
    objective: z.string(),
    inputs: z.array(z.string()),
    success_criteria: z.array(z.string()),
    deadline: z.string().optional(),
    reward: z.string().optional(),
  }),
  capabilities: z.array(z.string()),
  priority: z.int(),
  depends_on: ids.describe('Like parent and blocked_by, it leaves out tasks that you cannot read.'),
  parent: z.string().nullable(),
  assignee: z.string().nullable(),
  reviewers: z.array(z.string()),
  auto_accept: z.boolean(),
  claim_ttl: z.int(),
  max_attempts: z.int().nullable(),
  ready: z.boolean(),
  not_ready: z.enum(OBSTACLES).nullable().describe('Why an open task is not ready.'),
  blocked_by: ids,
  attempts: z.int().describe('The claims made, the current one included.'),
  rejections: z.int(),
  claimant: z.string().nullable(),
  claimed_at: z.string().nullable(),
  claim_expires_at: z.string().nullable(),
  heard_at: z.string().nullable().describe('The last heartbeat, or the start of the term.'),
  stalled: z.boolean(),
  progress: z.string().nullable().describe("The note of the claimant's last heartbeat that had one."),
  revision_reason: z.string().nullable().describe('Why it was sent back, until the next delivery.'),
  delivery_message_id: z.string().nullable(),
  result: z.string().nullable(),
  evidence: z.string().nullable(),
  files: filesShape.describe('Of the delivery.'),
  input_files: filesShape.describe('Those that the task was opened with.'),
  created: z.string(),
  classification: z.enum(CLASSIFICATIONS),
});
export type TaskView = z.infer<typeof taskShape>;

export const nextShape = shape('TaskOffer', { task: taskShape.nullable() });
export type NextView = z.infer<typeof nextShape>;

export const planShape = shape('Plan', {
  tasks: z.record(z.string(), z.string()).describe('The ID of each task, by its key.'),
});
export type PlanView = z.infer<typeof planShape>;

export interface OutlineRow extends HeldTask, Pick<Task, 'seq' | 'room'>, Liveness {
  title: string;
  /** Its requester reads it even while it is hidden. */
  visible: boolean;
  /** Those of its links, and of its assignee and reviewers, that the reader may know of. */
  known_tasks: string[];
  known_names: string[];
}

export interface TaskRow extends OutlineRow, Pick<Task, 'terms' | 'capabilities'> {
  objective: string;
  created_at: number;
  classification: Classification;
  delivery: { result?: string; evidence?: string; files: FileView[] | null } | null;
  input_files: FileView[] | null;
  revision_reason: string | null;
  claim_shown: boolean | null;
}

type Contents =
  | 'contract'
  | 'capabilities'
  | 'progress'
  | 'revision_reason'
  | 'delivery_message_id'
  | 'result'
  | 'evidence'
  | 'files'
  | 'input_files'
  | 'created'
  | 'classification';

/** Where a task stands, without its long texts. */
export type TaskOutline = Omit<TaskView, Contents>;

/** A claim lapses on time, whether or not the job has recorded it yet. */
export function taskOutline(stored: OutlineRow, house: House, now: number): TaskOutline {
  const row = lapse(stored, now) ?? stored;
  const readOnly = isReadOnly(row, house);
  const [tasks, names] = [new Set(row.known_tasks), new Set(row.known_names)];
  return {
    task_id: row.task_id,
    topic_id: row.task_id,
    room: row.room,
    title: row.title,
    requester: row.requester,
    state: row.state,
    priority: row.priority,
    depends_on: row.depends_on.filter((id) => tasks.has(id)),
    parent: tasks.has(row.parent ?? '') ? row.parent : null,
    assignee: names.has(row.assignee ?? '') ? row.assignee : null,
    reviewers: row.reviewers.filter((name) => names.has(name)),
    auto_accept: row.auto_accept_by !== null,
    claim_ttl: row.claim_ttl,
    max_attempts: row.max_attempts,
    ready: row.visible && isReady(row, readOnly),
    not_ready: row.state === 'open' && !row.visible ? 'hidden' : obstacleOf(row, readOnly),
    blocked_by: blockersOf(row).filter((id) => tasks.has(id)),
    attempts: row.attempts,
    rejections: row.barred.length,
    claimant: row.claimant,
    claimed_at: iso(row.claimed_at),
    claim_expires_at: iso(row.claim_expires_at),
    heard_at: iso(row.heard_at),
    stalled: isStalled(row, now),
  };
}

export function taskView(stored: TaskRow, house: House, now: number): TaskView {
  const row = lapse(stored, now) ?? stored;
  return Object.assign(taskOutline(row, house, now), {
    contract: { objective: row.objective, ...row.terms },
    capabilities: row.capabilities,
    progress: row.claim_shown ? row.progress : null,
    revision_reason: row.state === 'claimed' ? row.revision_reason : null,
    delivery_message_id: row.delivery && row.delivery_message_id,
    result: row.delivery?.result ?? null,
    evidence: row.delivery?.evidence ?? null,
    files: row.delivery?.files?.map(fileView) ?? [],
    input_files: row.input_files?.map(fileView) ?? [],
    created: iso(row.created_at),
    classification: row.classification,
  });
}
