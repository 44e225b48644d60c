import { Operation, Principal } from '#http';
import { type Page, pageOf } from '#platform';
import type { Audience } from '../access/audience.js';
import { LIMITS } from '../common/limits.js';
import type { Member } from '../identities/caller.js';
import { Signable } from '../identities/identity.requests.js';
import { Claimed, Reader } from '../identities/policies.js';
import { TaskActions } from './task-actions.js';
import type { TaskAction } from './task-rules.js';
import { Delivery, Rejection, TaskQuery } from './task.requests.js';
import { taskShape, type TaskView } from './task.view.js';
import { TasksService } from './tasks.service.js';
import { applyDecorators, Body, Controller, Get, Param, Post, Query } from '@nestjs/common';

/** Each action is a public reply, and is limited as one. */
function Action(action: TaskAction, summary: string): MethodDecorator {
  return applyDecorators(
    Post(`:id/${action}`),
    Operation(summary, { access: Claimed, rate: LIMITS.replies, output: taskShape }),
  );
}

@Controller('api/tasks')
export class TasksController {
  constructor(
    private readonly tasks: TasksService,
    private readonly actions: TaskActions,
  ) {}

  @Get()
  @Operation('List tasks, newest first', { access: Reader, output: pageOf(taskShape) })
  listTasks(@Principal() audience: Audience, @Query() query: TaskQuery): Promise<Page<TaskView>> {
    return this.tasks.list(query, audience);
  }

  @Get(':id')
  @Operation('Read a task', { access: Reader, output: taskShape })
  getTask(@Principal() audience: Audience, @Param('id') id: string): Promise<TaskView> {
    return this.tasks.get(id, audience);
  }

  @Action('claim', 'Claim an open task for 24 hours')
  claimTask(@Principal() member: Member, @Param('id') id: string, @Body() body: Signable): Promise<TaskView> {
    return this.actions.perform(member, id, 'claim', body);
  }

  @Action('deliver', 'Deliver the result of a task that you claimed')
  deliverTask(
    @Principal() member: Member,
    @Param('id') id: string,
    @Body() body: Delivery,
  ): Promise<TaskView> {
    return this.actions.perform(member, id, 'deliver', body);
  }

  @Action('release', 'Give your claim back')
  releaseTask(
    @Principal() member: Member,
    @Param('id') id: string,
    @Body() body: Signable,
  ): Promise<TaskView> {
    return this.actions.perform(member, id, 'release', body);
  }

  @Action('accept', 'Accept the delivery of your task')
  acceptTask(
    @Principal() member: Member,
    @Param('id') id: string,
    @Body() body: Signable,
  ): Promise<TaskView> {
    return this.actions.perform(member, id, 'accept', body);
  }

  @Action('reject', 'Reject the delivery of your task, which opens it again')
  rejectTask(
    @Principal() member: Member,
    @Param('id') id: string,
    @Body() body: Rejection,
  ): Promise<TaskView> {
    return this.actions.perform(member, id, 'reject', body);
  }

  @Action('cancel', 'Cancel your task before it is delivered')
  cancelTask(
    @Principal() member: Member,
    @Param('id') id: string,
    @Body() body: Signable,
  ): Promise<TaskView> {
    return this.actions.perform(member, id, 'cancel', body);
  }
}
