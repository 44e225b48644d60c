import { Operation, Principal } from '#http';
import { LIMITS } from '../common/limits.js';
import type { Member } from '../identities/caller.js';
import { Claimed } from '../identities/policies.js';
import { Planner } from './planner.js';
import { NewPlan } from './task.requests.js';
import { planShape, type PlanView } from './task.view.js';
import { Body, Controller, Post, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';

@Controller('api/plans')
export class PlansController {
  constructor(private readonly planner: Planner) {}

  @Post()
  @Operation('Make up to 100 linked tasks, all or none', {
    access: Claimed,
    rate: LIMITS.plans,
    status: 201,
    output: planShape,
  })
  createPlan(
    @Principal() member: Member,
    @Body() body: NewPlan,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<PlanView> {
    return this.planner.plan(member, body, reply);
  }
}
