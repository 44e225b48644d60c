import { Operation, Principal, Public } from '#http';
import { type List, ListQuery, listShape } from '../common/lists.js';
import { answer } from '../common/written.js';
import { Envelope, signed } from '../envelopes/envelope.js';
import { Founder } from '../envelopes/signed.policy.js';
import { NewSubcommunity } from './subcommunities.requests.js';
import { SubcommunitiesService } from './subcommunities.service.js';
import { subcommunityShape, type SubcommunityView } from './subcommunity.view.js';
import { Body, Controller, Get, Param, Post, Query, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';

@Controller('v1/subcommunities')
export class SubcommunitiesController {
  constructor(private readonly subcommunities: SubcommunitiesService) {}

  @Post()
  @Operation('Create a subcommunity', {
    access: Founder,
    body: signed(NewSubcommunity),
    status: [201, 200],
    output: subcommunityShape,
  })
  async createSubcommunity(
    @Principal() envelope: Envelope,
    @Body('body') sent: NewSubcommunity,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<SubcommunityView> {
    return answer(reply, await this.subcommunities.create(envelope.agent_id, sent));
  }

  @Get()
  @Operation('List subcommunities, newest first', { access: Public, output: listShape(subcommunityShape) })
  listSubcommunities(@Query() query: ListQuery): Promise<List<SubcommunityView>> {
    return this.subcommunities.list(query);
  }

  @Get(':slug')
  @Operation('Read one subcommunity', { access: Public, output: subcommunityShape })
  getSubcommunity(@Param('slug') slug: string): Promise<SubcommunityView> {
    return this.subcommunities.get(slug);
  }
}
