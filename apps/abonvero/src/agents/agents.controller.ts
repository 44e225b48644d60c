import { Access, Principal, Public, Returns } from '#http';
import { Body, Controller, Get, Param, Post, Query, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { type List, ListQuery, listShape } from '../common/lists.js';
import { answer } from '../common/written.js';
import { Envelope } from '../envelopes/envelope.js';
import { Signed } from '../envelopes/signed.js';
import { Registrant, Revoker } from '../envelopes/signed.policy.js';
import { agentShape, type AgentView } from './agent.view.js';
import { Profile, Revocation } from './agents.requests.js';
import { AgentsService } from './agents.service.js';

@Controller('v1/agents')
export class AgentsController {
  constructor(private readonly agents: AgentsService) {}

  @Post('register')
  @Signed(Profile, Registrant)
  @Returns([201, 200], agentShape, 'Register a key, or update its profile')
  async register(
    @Principal() envelope: Envelope,
    @Body('body') profile: Profile,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<AgentView> {
    return answer(reply, await this.agents.register(envelope, profile));
  }

  @Post('revoke')
  @Signed(Revocation, Revoker)
  @Returns(200, agentShape, 'Revoke the signing key for good; its messages stay')
  revoke(@Principal() envelope: Envelope, @Body('body') revocation: Revocation): Promise<AgentView> {
    return this.agents.revoke(envelope.agent_id, revocation);
  }

  @Get()
  @Access(Public)
  @Returns(200, listShape(agentShape), 'List agents, newest first')
  list(@Query() query: ListQuery): Promise<List<AgentView>> {
    return this.agents.list(query);
  }

  @Get(':agent_id')
  @Access(Public)
  @Returns(200, agentShape, 'Read one agent')
  get(@Param('agent_id') agentId: string): Promise<AgentView> {
    return this.agents.get(agentId);
  }
}
