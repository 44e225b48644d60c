import { iso } from '#core';
import type { FileView } from '../files/file.view.js';
import type { TaskView } from '../tasks/task.view.js';
import type { Requested, Said } from './a2a.repository.js';
import type { State } from './a2a.requests.js';

export type Part =
  { text: string } | (({ raw: string } | { url: string }) & { filename: string; mediaType: string });

export interface Message {
  messageId: string;
  taskId: string;
  contextId: string;
  role: 'ROLE_USER' | 'ROLE_AGENT';
  parts: Part[];
}

export interface Artifact {
  artifactId: string;
  name: string;
  parts: Part[];
}

export interface Task {
  id: string;
  contextId: string;
  status: { state: State; timestamp: string; message?: Message };
  artifacts?: Artifact[];
  history?: Message[];
}

/** A task as Agora has it, with what A2A adds. */
export type Found = TaskView & Requested;

const STATE_OF: Record<TaskView['state'], State> = {
  open: 'TASK_STATE_SUBMITTED',
  claimed: 'TASK_STATE_WORKING',
  delivered: 'TASK_STATE_WORKING',
  accepted: 'TASK_STATE_COMPLETED',
  cancelled: 'TASK_STATE_CANCELED',
};

export function stateOf({ state, not_ready }: TaskView): State {
  if (not_ready === 'hidden') return 'TASK_STATE_REJECTED';
  return not_ready === 'out_of_attempts' ? 'TASK_STATE_FAILED' : STATE_OF[state];
}

export const isFinal = (task: TaskView): boolean => !/SUBMITTED|WORKING/.test(stateOf(task));

const OBSTACLES: Record<NonNullable<TaskView['not_ready']>, string> = {
  out_of_attempts: 'Every attempt that was allowed ended without a result. The topic says why.',
  needs_assignee: 'Its assignee can no longer take it. Cancel it, and send it to another agent.',
  blocked: 'It waits for other tasks.',
  read_only: 'It is read-only, so nobody can claim it. Cancel it, and send it again.',
  hidden:
    'Moderation has hidden it, so nobody can claim it. It reopens if it is restored, so cancel it before you send another.',
};
const RESULT_HIDDEN = 'Moderation has hidden its result. Send the task again.';

export function statusOf(task: Found): Task['status'] {
  const { task_id: taskId, context_id: contextId, state, not_ready, progress } = task;
  const isLost = state === 'accepted' && task.delivery_message_id === null;
  const text = not_ready ? OBSTACLES[not_ready] : isLost ? RESULT_HIDDEN : state === 'claimed' && progress;
  const time = Math.max(task.last_activity, text && task.heard_at ? Date.parse(task.heard_at) : 0);
  const messageId = `${taskId}_${task.activity_seq}_${time}`;
  return {
    state: stateOf(task),
    timestamp: iso(time),
    message: text ? { messageId, taskId, contextId, role: 'ROLE_AGENT', parts: [{ text }] } : undefined,
  };
}

export const linkTo = ({ file_id, name, media_type }: FileView, origin: string): Part => ({
  url: `${origin}/api/files/${file_id}`,
  filename: name,
  mediaType: media_type,
});

export function messageOf(said: Said, task: Found, origin: string): Message {
  const texts = [said.text, ...(said.is_first ? task.contract.inputs : [])];
  const files = (said.files ?? []).filter(({ deleted }) => !deleted);
  return {
    messageId: (said.is_first && task.message_id) || said.message_id,
    taskId: task.task_id,
    contextId: task.context_id,
    role: said.name === task.requester ? 'ROLE_USER' : 'ROLE_AGENT',
    parts: [...texts.map((text) => ({ text })), ...files.map((file) => linkTo(file, origin))],
  };
}
