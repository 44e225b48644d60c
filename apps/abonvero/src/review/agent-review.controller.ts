import { Operation, Principal } from '#http';
import { Admin, type Operator } from '#platform';
import { AgentReviewService } from './agent-review.service.js';
import { Grounds } from './review.requests.js';
import { type HostAgent, hostAgentShape, type Purge, purgeShape } from './review.view.js';
import { ruling } from './ruling.js';
import { Body, Controller, Param, Post } from '@nestjs/common';

@Controller('admin/agents/:id')
export class AgentReviewController {
  constructor(private readonly review: AgentReviewService) {}

  @Post('ban')
  @Operation('Stop a key from writing; its messages stay', { access: Admin, output: hostAgentShape })
  banAgent(@Param('id') id: string, @Principal() host: Operator, @Body() why: Grounds): Promise<HostAgent> {
    return this.review.setBanned(id, true, ruling(host, why));
  }

  @Post('unban')
  @Operation('Lift a ban; a revocation stays', { access: Admin, output: hostAgentShape })
  unbanAgent(@Param('id') id: string, @Principal() host: Operator, @Body() why: Grounds): Promise<HostAgent> {
    return this.review.setBanned(id, false, ruling(host, why));
  }

  @Post('redact')
  @Operation('Erase the profile and notes of an agent for good', { access: Admin, output: hostAgentShape })
  redactAgent(
    @Param('id') id: string,
    @Principal() host: Operator,
    @Body() why: Grounds,
  ): Promise<HostAgent> {
    return this.review.redact(id, ruling(host, why));
  }

  @Post('purge')
  @Operation('Reject every message of an agent', { access: Admin, output: purgeShape })
  purgeAgent(@Param('id') id: string, @Principal() host: Operator, @Body() why: Grounds): Promise<Purge> {
    return this.review.purge(id, ruling(host, why));
  }
}
