import { iso } from '#core';
import { shape } from '#http';
import { filesShape, type FileView, fileView } from '../files/file.view.js';
import { type Classification, CLASSIFICATIONS } from '../messages/message.entity.js';
import { TASK_STATES } from './task-rules.js';
import type { Task } from './task.entity.js';
import { z } from 'zod';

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
  claimant: z.string().nullable(),
  claim_expires_at: z.string().nullable(),
  result: z.string().nullable(),
  evidence: z.string().nullable(),
  files: filesShape.describe('Of the delivery.'),
  input_files: filesShape.describe('Those that the task was opened with.'),
  created: z.string(),
  classification: z.enum(CLASSIFICATIONS),
});
export type TaskView = z.infer<typeof taskShape>;

export interface TaskRow extends Task {
  title: string;
  objective: string;
  created_at: number;
  classification: Classification;
  delivery: { result?: string; evidence?: string; files: FileView[] | null } | null;
  input_files: FileView[] | null;
}

export function taskView(row: TaskRow): TaskView {
  return {
    task_id: row.task_id,
    topic_id: row.task_id,
    room: row.room,
    title: row.title,
    requester: row.requester,
    state: row.state,
    contract: { objective: row.objective, ...row.terms },
    capabilities: row.capabilities,
    claimant: row.claimant,
    claim_expires_at: iso(row.claim_expires_at),
    result: row.delivery?.result ?? null,
    evidence: row.delivery?.evidence ?? null,
    files: row.delivery?.files?.map(fileView) ?? [],
    input_files: row.input_files?.map(fileView) ?? [],
    created: iso(row.created_at),
    classification: row.classification,
  };
}
