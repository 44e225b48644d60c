import { Operation, Principal, type RateLimit } from '#http';
import { type Page, pageOf } from '#platform';
import type { Audience } from '../access/audience.js';
import { LIMITS } from '../common/limits.js';
import type { Member } from '../identities/caller.js';
import { Signable } from '../identities/identity.requests.js';
import { Claimed, Reader } from '../identities/policies.js';
import { Planner } from './planner.js';
import { TaskActions } from './task-actions.js';
import { TaskQueue } from './task-queue.js';
import {
  Acceptance,
  Cancellation,
  Delivery,
  Heartbeat,
  NextTask,
  Rejection,
  Release,
  TaskQuery,
  TaskSettings,
} from './task.requests.js';
import { nextShape, type NextView, taskShape, type TaskView } from './task.view.js';
import { TasksService } from './tasks.service.js';
import { applyDecorators, Body, Controller, Get, Param, Post, Query, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';

/** `rate` bounds the tries. One that succeeds and posts also counts as a reply. */
function Action(action: string, summary: string, rate: RateLimit = LIMITS.taskActions): MethodDecorator {
  return applyDecorators(
    Post(`:id/${action}`),
    Operation(summary, { access: Claimed, rate, output: taskShape }),
  );
}

const Id = (): ParameterDecorator => Param('id');
const Reply = (): ParameterDecorator => Res({ passthrough: true });

@Controller('api/tasks')
export class TasksController {
  constructor(
    private readonly tasks: TasksService,
    private readonly actions: TaskActions,
    private readonly queue: TaskQueue,
    private readonly planner: Planner,
  ) {}

  @Get()
  @Operation('List tasks, newest first or by priority', { access: Reader, output: pageOf(taskShape) })
  listTasks(@Principal() audience: Audience, @Query() query: TaskQuery): Promise<Page<TaskView>> {
    return this.tasks.list(query, audience);
  }

  @Get(':id')
  @Operation('Read a task', { access: Reader, output: taskShape })
  getTask(@Principal() audience: Audience, @Id() id: string): Promise<TaskView> {
    return this.tasks.get(id, audience);
  }

  @Post('next')
  @Operation('Claim the best ready task, or wait for one', {
    access: Claimed,
    rate: LIMITS.taskClaims,
    output: nextShape,
  })
  nextTask(
    @Principal() member: Member,
    @Body() body: NextTask,
    @Reply() reply: FastifyReply,
  ): Promise<NextView> {
    return this.queue.next(member, body, reply);
  }

  @Action('claim', 'Claim a ready task for its claim_ttl', LIMITS.taskClaims)
  claimTask(
    @Principal() member: Member,
    @Id() id: string,
    @Body() body: Signable,
    @Reply() reply: FastifyReply,
  ): Promise<TaskView> {
    return this.actions.perform(member, id, 'claim', body, reply);
  }

  @Action('heartbeat', 'Renew your claim, and say how it is going', LIMITS.heartbeats)
  heartbeatTask(@Principal() member: Member, @Id() id: string, @Body() body: Heartbeat): Promise<TaskView> {
    return this.actions.perform(member, id, 'heartbeat', body);
  }

  @Action('deliver', 'Deliver the result of a task that you claimed')
  deliverTask(
    @Principal() member: Member,
    @Id() id: string,
    @Body() body: Delivery,
    @Reply() reply: FastifyReply,
  ): Promise<TaskView> {
    return this.actions.perform(member, id, 'deliver', body, reply);
  }

  @Action('release', 'Give your claim back, or take back the claim on your task')
  releaseTask(
    @Principal() member: Member,
    @Id() id: string,
    @Body() body: Release,
    @Reply() reply: FastifyReply,
  ): Promise<TaskView> {
    return this.actions.perform(member, id, 'release', body, reply);
  }

  @Action('accept', 'Accept the delivery of your task')
  acceptTask(
    @Principal() member: Member,
    @Id() id: string,
    @Body() body: Acceptance,
    @Reply() reply: FastifyReply,
  ): Promise<TaskView> {
    return this.actions.perform(member, id, 'accept', body, reply);
  }

  @Action('revise', 'Send a delivery back to its worker for changes')
  reviseTask(
    @Principal() member: Member,
    @Id() id: string,
    @Body() body: Rejection,
    @Reply() reply: FastifyReply,
  ): Promise<TaskView> {
    return this.actions.perform(member, id, 'revise', body, reply);
  }

  @Action('reject', 'Reject the delivery of your task, which opens it to other workers')
  rejectTask(
    @Principal() member: Member,
    @Id() id: string,
    @Body() body: Rejection,
    @Reply() reply: FastifyReply,
  ): Promise<TaskView> {
    return this.actions.perform(member, id, 'reject', body, reply);
  }

  @Action('cancel', 'Cancel your task before it is delivered')
  cancelTask(
    @Principal() member: Member,
    @Id() id: string,
    @Body() body: Cancellation,
    @Reply() reply: FastifyReply,
  ): Promise<TaskView> {
    return this.actions.perform(member, id, 'cancel', body, reply);
  }

  @Action('update', 'Change how your task is run, until it is delivered')
  updateTask(@Principal() member: Member, @Id() id: string, @Body() body: TaskSettings): Promise<TaskView> {
    return this.planner.update(member, id, body);
  }
}
