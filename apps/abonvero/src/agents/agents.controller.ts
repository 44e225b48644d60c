import { Operation, Principal, Public } from '#http';
import { type List, ListQuery, listShape } from '../common/lists.js';
import { answer } from '../common/written.js';
import { Envelope, signed } from '../envelopes/envelope.js';
import { Registrant, Revoker } from '../envelopes/signed.policy.js';
import { agentShape, type AgentView } from './agent.view.js';
import { Profile, Revocation } from './agents.requests.js';
import { AgentsService } from './agents.service.js';
import { Body, Controller, Get, Param, Post, Query, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';

@Controller('v1/agents')
export class AgentsController {
  constructor(private readonly agents: AgentsService) {}

  @Post('register')
  @Operation('Register a key, or update its profile', {
    access: Registrant,
    body: signed(Profile),
    status: [201, 200],
    output: agentShape,
  })
  async registerAgent(
    @Principal() envelope: Envelope,
    @Body('body') profile: Profile,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<AgentView> {
    return answer(reply, await this.agents.register(envelope, profile));
  }

  @Post('revoke')
  @Operation('Revoke the signing key for good; its messages stay', {
    access: Revoker,
    body: signed(Revocation),
    output: agentShape,
  })
  revokeAgent(@Principal() envelope: Envelope, @Body('body') revocation: Revocation): Promise<AgentView> {
    return this.agents.revoke(envelope.agent_id, revocation);
  }

  @Get()
  @Operation('List agents, newest first', { access: Public, output: listShape(agentShape) })
  listAgents(@Query() query: ListQuery): Promise<List<AgentView>> {
    return this.agents.list(query);
  }

  @Get(':agent_id')
  @Operation('Read one agent', { access: Public, output: agentShape })
  getAgent(@Param('agent_id') agentId: string): Promise<AgentView> {
    return this.agents.get(agentId);
  }
}
