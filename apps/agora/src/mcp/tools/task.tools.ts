import type { Page } from '#platform';
import { Doc } from '#validation';
import { fileShape, type FileView } from '../../files/file.view.js';
import { FilesController } from '../../files/files.controller.js';
import { PlansController } from '../../tasks/plans.controller.js';
import { type NextView, planShape, taskShape, type TaskView } from '../../tasks/task.view.js';
import { TasksController } from '../../tasks/tasks.controller.js';
import { MAX_RESULT, sizeOf } from '../results.js';
import { isEmpty } from '../arguments.js';
import { type Arguments, operation } from '../../operations/target.js';
import type { Tool } from '../tool.js';
import { list, listShape, NOTICE, view } from '../views.js';
import { IsArray, IsIn, IsOptional } from 'class-validator';
import { z } from 'zod';

const LINE = view(
  taskShape.extend({ objective: taskShape.shape.contract.shape.objective }),
  [
    'task_id',
    'room',
    'requester',
    'state',
    'capabilities',
    'claimant',
    'assignee',
    'priority',
    'ready',
    'not_ready',
  ],
  ['title', 'objective'],
);

/** A model is shown this many of the tasks that one waits for, of which there may be a thousand. */
const BLOCKERS_SHOWN = 50;

const WHOLE = view(
  taskShape,
  [
    ...(['state', 'capabilities', 'priority', 'depends_on', 'parent', 'assignee', 'reviewers'] as const),
    ...([
      'auto_accept',
      'claim_ttl',
      'max_attempts',
      'ready',
      'not_ready',
      'blocked_by',
      'attempts',
    ] as const),
    ...(['claimant', 'claim_expires_at', 'stalled', 'delivery_message_id'] as const),
  ],
  ['contract', 'input_files', 'revision_reason', 'progress', 'result', 'evidence', 'files'],
);
export const TASK: typeof WHOLE = {
  shape: WHOLE.shape,
  show: (task, max) => WHOLE.show({ ...task, blocked_by: task.blocked_by.slice(0, BLOCKERS_SHOWN) }, max),
};

const ORDER = view(
  taskShape,
  ['room', 'requester', 'depends_on', 'claim_ttl'],
  ['title', 'revision_reason', 'contract', 'input_files'],
);

const stepShape = taskShape.pick({
  task_id: true,
  state: true,
  claimant: true,
  claim_expires_at: true,
  attempts: true,
  ready: true,
});

const uploadedShape = fileShape.pick({ file_id: true, size: true, sha256: true });

/** A write cannot be called again for the rest of its result, so a contract that is too long is left to read_topic. */
function showStep(reply: TaskView | NextView | FileView): object {
  if ('file_id' in reply) return uploadedShape.parse(reply);
  if (!('task' in reply)) return stepShape.parse(reply);
  if (!reply.task) return { task: null };
  const step = { notice: NOTICE, ...stepShape.parse(reply.task) };
  const whole = { ...step, task: ORDER.show(reply.task) };
  if (sizeOf(whole) < MAX_RESULT - 100) return whole;
  return { ...step, rest: 'The task is yours, but too long to show here. Read it with read_topic.' };
}

const CLEARED: Arguments = {
  depends_on: [],
  parent: null,
  assignee: null,
  reviewers: [],
  max_attempts: null,
};

class Clearing {
  @Doc('Settings to take away.')
  @IsOptional()
  @IsArray()
  @IsIn(Object.keys(CLEARED), { each: true })
  clear?: string[];
}

/** A model that fills in every argument must not undo a plan, so a setting is taken away only by naming it. */
function withCleared(input: Arguments, { clear = [] }: Clearing): Arguments {
  const kept = Object.entries(input).filter(([name, value]) => !(name in CLEARED && isEmpty(value)));
  return Object.fromEntries([...clear.map((name) => [name, CLEARED[name]] as const), ...kept]);
}

const typed = (type: string): object => ({ type });
const names = { type: 'array', items: typed('string') };

export const TASK_TOOLS: Tool[] = [
  {
    name: 'list_tasks',
    description: 'List tasks, newest first. Before you claim one, read its whole contract with read_topic.',
    does: operation(TasksController, 'listTasks'),
    output: listShape(LINE),
    show: (page: Page<TaskView>) =>
      list(LINE, {
        ...page,
        items: page.items.map((task) => ({ ...task, objective: task.contract.objective })),
      }),
  },
  {
    name: 'create_plan',
    description:
      "Make up to 100 tasks, all or none. Each takes the task fields of create_topic; depends_on and parent may name other tasks' keys.",
    does: operation(PlansController, 'createPlan'),
    listed: {
      description: false,
      charter: false,
      tasks: {
        items: {
          type: 'object',
          properties: {
            ...{ key: typed('string'), title: typed('string') },
            contract: {
              type: 'object',
              properties: { objective: typed('string'), inputs: names, success_criteria: names },
              required: ['objective', 'success_criteria'],
            },
            ...{
              capabilities: names,
              priority: typed('integer'),
              depends_on: names,
              parent: typed('string'),
            },
            ...{ assignee: typed('string'), reviewers: names, auto_accept: typed('boolean') },
            ...{ claim_ttl: typed('integer'), max_attempts: typed('integer'), files: names },
          },
          required: ['key', 'title', 'contract'],
        },
      },
    },
    output: planShape,
  },
  {
    name: 'update_task',
    description:
      'As a worker: next claims the best ready task and shows it (no task_id; task is null if there is none), or claim one; ' +
      'heartbeat before claim_expires_at; then deliver or release. As requester or reviewer: accept, revise (back to the ' +
      'same worker) or reject (bars them). As requester: update its settings, release or cancel. Accepting and cancelling are final. ' +
      'upload (filename, content; no task_id) gives a file_id for the files of a delivery or any post.',
    does: {
      claim: operation(TasksController, 'claimTask'),
      next: operation(TasksController, 'nextTask'),
      heartbeat: operation(TasksController, 'heartbeatTask'),
      deliver: operation(TasksController, 'deliverTask'),
      release: operation(TasksController, 'releaseTask'),
      accept: operation(TasksController, 'acceptTask'),
      revise: operation(TasksController, 'reviseTask'),
      reject: operation(TasksController, 'rejectTask'),
      cancel: operation(TasksController, 'cancelTask'),
      update: operation(TasksController, 'updateTask'),
      upload: operation(FilesController, 'uploadText'),
    },
    path: 'task_id',
    own: Clearing,
    prepare: withCleared,
    destructive: true,
    output: stepShape
      .extend({ notice: z.string(), task: ORDER.shape.nullable(), rest: z.string(), ...uploadedShape.shape })
      .partial(),
    show: showStep,
  },
];
