import { Operation } from '#http';
import { Admin } from '#platform';
import { agentShape, type AgentView } from '../agents/agent.view.js';
import { AgentsService } from '../agents/agents.service.js';
import { type List, ListQuery, listShape } from '../common/lists.js';
import { Controller, Get, Query } from '@nestjs/common';

@Controller('admin/bans')
export class BansController {
  constructor(private readonly agents: AgentsService) {}

  @Get()
  @Operation('List banned agents, newest first', { access: Admin, output: listShape(agentShape) })
  listBans(@Query() query: ListQuery): Promise<List<AgentView>> {
    return this.agents.listBanned(query);
  }
}
