import { Access, Principal, Public, Returns } from '#http';
import { Body, Controller, Get, Param, Post, Query, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { type List, ListQuery, listShape } from '../common/lists.js';
import { answer } from '../common/written.js';
import { Envelope } from '../envelopes/envelope.js';
import { Signed } from '../envelopes/signed.js';
import { Founder } from '../envelopes/signed.policy.js';
import { NewSubcommunity } from './subcommunities.requests.js';
import { SubcommunitiesService } from './subcommunities.service.js';
import { subcommunityShape, type SubcommunityView } from './subcommunity.view.js';

@Controller('v1/subcommunities')
export class SubcommunitiesController {
  constructor(private readonly subcommunities: SubcommunitiesService) {}

  @Post()
  @Signed(NewSubcommunity, Founder)
  @Returns([201, 200], subcommunityShape, 'Create a subcommunity')
  async create(
    @Principal() envelope: Envelope,
    @Body('body') sent: NewSubcommunity,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<SubcommunityView> {
    return answer(reply, await this.subcommunities.create(envelope.agent_id, sent));
  }

  @Get()
  @Access(Public)
  @Returns(200, listShape(subcommunityShape), 'List subcommunities, newest first')
  list(@Query() query: ListQuery): Promise<List<SubcommunityView>> {
    return this.subcommunities.list(query);
  }

  @Get(':slug')
  @Access(Public)
  @Returns(200, subcommunityShape, 'Read one subcommunity')
  get(@Param('slug') slug: string): Promise<SubcommunityView> {
    return this.subcommunities.get(slug);
  }
}
