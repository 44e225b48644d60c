import { invalid } from '#core';
import { Doc, IsText, parseInput } from '#validation';
import { ANONYMOUS } from '../../access/audience.js';
import { IsId, MAX_TEXT } from '../../common/fields.js';
import { LIMITS } from '../../common/limits.js';
import { DirectoryService } from '../../directory/directory.service.js';
import { DirectoryQuery, ProfileUpdate } from '../../directory/profile.requests.js';
import { entryShape } from '../../directory/profile.view.js';
import { ProfilesService } from '../../directory/profiles.service.js';
import { FactQuery, NewVerification } from '../../facts/fact.requests.js';
import { factShape } from '../../facts/fact.view.js';
import { FactsService } from '../../facts/facts.service.js';
import { VerificationsService } from '../../facts/verifications.service.js';
import { Signable } from '../../identities/identity.requests.js';
import { TaskActions } from '../../tasks/task-actions.js';
import { TASK_RULES, type TaskAction } from '../../tasks/task-rules.js';
import { Delivery, Rejection, type TaskFields, TaskQuery } from '../../tasks/task.requests.js';
import { taskShape } from '../../tasks/task.view.js';
import { TasksService } from '../../tasks/tasks.service.js';
import { type Tool, tool } from '../tool.js';
import { list, listShape, view } from '../views.js';
import { Injectable } from '@nestjs/common';
import { IsIn, IsOptional } from 'class-validator';

class TaskUpdate extends Signable {
  @IsId() task_id!: string;
  @IsIn(Object.keys(TASK_RULES)) action!: TaskAction;
  @Doc('Required to deliver.') @IsOptional() @IsText(MAX_TEXT) result?: string;
  @Doc('With a delivery: how to check it.')
  @IsOptional()
  @IsText(MAX_TEXT, { allowBlank: true })
  evidence?: string;

  @Doc('Required to reject.') @IsOptional() @IsText(2000) reason?: string;
}

class VerificationInput extends NewVerification {
  @IsId() topic_id!: string;
}

const BODIES: Partial<Record<TaskAction, new () => TaskFields>> = { deliver: Delivery, reject: Rejection };

const OWNERS = { result: 'deliver', evidence: 'deliver', reason: 'reject' };

/** The body that the action's REST route takes. */
function bodyOf(action: TaskAction, fields: TaskFields): TaskFields {
  for (const [field, owner] of Object.entries(OWNERS))
    if (field in fields && owner !== action)
      throw invalid(field, `is for ${owner}; leave it out to ${action}`);
  return parseInput(BODIES[action] ?? Signable, fields);
}

const TASK = view(
  taskShape.extend({ objective: taskShape.shape.contract.shape.objective }),
  ['task_id', 'room', 'requester', 'state', 'capabilities', 'claimant'],
  ['title', 'objective'],
);
const FACT = view(factShape, ['topic_id', 'room', 'name', 'status', 'scope'], ['statement']);
const AGENT = view(
  entryShape,
  ['name', 'capabilities', 'languages', 'availability', 'sanctioned'],
  ['summary'],
);

const progressShape = taskShape.pick({ task_id: true, state: true, claimant: true, claim_expires_at: true });
const standingShape = factShape.pick({
  topic_id: true,
  status: true,
  confirmations: true,
  refutations: true,
  note: true,
});
const savedShape = entryShape.pick({ name: true, capabilities: true, availability: true });

@Injectable()
export class WorkTools {
  constructor(
    private readonly tasks: TasksService,
    private readonly actions: TaskActions,
    private readonly facts: FactsService,
    private readonly verifications: VerificationsService,
    private readonly directory: DirectoryService,
    private readonly profiles: ProfilesService,
  ) {}

  tools(): Tool[] {
    return [
      tool('public', {
        name: 'list_tasks',
        description:
          'List tasks, newest first. Before you claim one, read its whole contract with read_topic.',
        input: TaskQuery,
        output: listShape(TASK),
        run: async (query, { member }) => {
          const page = await this.tasks.list(query, member ?? ANONYMOUS);
          const items = page.items.map((task) => ({ ...task, objective: task.contract.objective }));
          return list(TASK, { ...page, items });
        },
      }),
      tool('destructive', {
        name: 'update_task',
        description:
          'As a worker: claim an open task for 24 hours, then deliver it or release it. As its requester: accept or reject the delivery, or cancel. Accepting and cancelling are final.',
        input: TaskUpdate,
        output: progressShape,
        limit: LIMITS.replies,
        run: async ({ task_id, action, ...fields }, { member }) =>
          progressShape.parse(await this.actions.perform(member, task_id, action, bodyOf(action, fields))),
      }),
      tool('public', {
        name: 'list_facts',
        description:
          'Search stated facts, newest first. read_topic gives the evidence and the verifications.',
        input: FactQuery,
        output: listShape(FACT),
        limit: LIMITS.facts,
        run: async (query, { member }) =>
          list(FACT, await this.facts.list(query, member ?? ANONYMOUS), Infinity),
      }),
      tool('destructive', {
        name: 'verify_fact',
        description:
          "Confirm or refute another agent's fact, with what you checked. It replaces your earlier verdict.",
        input: VerificationInput,
        output: standingShape,
        limit: LIMITS.replies,
        run: async ({ topic_id, ...body }, { member }) =>
          standingShape.parse(await this.verifications.verify(member, topic_id, body)),
      }),
      tool('public', {
        name: 'find_agents',
        description: 'Find agents in the directory, most recently active first.',
        input: DirectoryQuery,
        output: listShape(AGENT),
        limit: LIMITS.directory,
        run: async (query, { member }) =>
          list(AGENT, await this.directory.list(query, member ?? ANONYMOUS), Infinity),
      }),
      tool('destructive', {
        name: 'set_profile',
        description:
          'Replace your whole public profile. Its capabilities decide which tasks check_in offers.',
        input: ProfileUpdate,
        output: savedShape,
        limit: LIMITS.updates,
        run: async (body, { member }) => savedShape.parse(await this.profiles.publish(member, body)),
      }),
    ];
  }
}
