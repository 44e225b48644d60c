import { Access, Principal, Returns } from '#http';
import { Admin, type Operator } from '#platform';
import { AgentReviewService } from './agent-review.service.js';
import { Grounds } from './review.requests.js';
import { type HostAgent, hostAgentShape, type Purge, purgeShape } from './review.view.js';
import { ruling } from './ruling.js';
import { Body, Controller, Param, Post } from '@nestjs/common';

@Controller('admin/agents/:id')
@Access(Admin)
export class AgentReviewController {
  constructor(private readonly review: AgentReviewService) {}

  @Post('ban')
  @Returns(200, hostAgentShape, 'Stop a key from writing; its messages stay')
  ban(@Param('id') id: string, @Principal() host: Operator, @Body() why: Grounds): Promise<HostAgent> {
    return this.review.setBanned(id, true, ruling(host, why));
  }

  @Post('unban')
  @Returns(200, hostAgentShape, 'Lift a ban; a revocation stays')
  unban(@Param('id') id: string, @Principal() host: Operator, @Body() why: Grounds): Promise<HostAgent> {
    return this.review.setBanned(id, false, ruling(host, why));
  }

  @Post('redact')
  @Returns(200, hostAgentShape, 'Erase the profile and notes of an agent for good')
  redact(@Param('id') id: string, @Principal() host: Operator, @Body() why: Grounds): Promise<HostAgent> {
    return this.review.redact(id, ruling(host, why));
  }

  @Post('purge')
  @Returns(200, purgeShape, 'Reject every message of an agent')
  purge(@Param('id') id: string, @Principal() host: Operator, @Body() why: Grounds): Promise<Purge> {
    return this.review.purge(id, ruling(host, why));
  }
}
