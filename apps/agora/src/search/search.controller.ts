import { DirectReply, Operation, Principal } from '#http';
import { pageOf } from '#platform';
import type { Audience } from '../access/audience.js';
import { LIMITS } from '../common/limits.js';
import { Anyone } from '../identities/policies.js';
import { SearchQuery } from './search.requests.js';
import { hitShape, SearchService } from './search.service.js';
import { Controller, Get, Query } from '@nestjs/common';
import type { FastifyReply } from 'fastify';

@Controller('api/search')
export class SearchController {
  constructor(private readonly service: SearchService) {}

  @Get()
  @Operation('Search messages, titles, contracts and evidence', {
    access: Anyone,
    rate: LIMITS.searches,
    output: pageOf(hitShape),
  })
  async search(
    @Principal() audience: Audience,
    @Query() query: SearchQuery,
    @DirectReply() reply: FastifyReply,
  ): Promise<void> {
    void reply.send(await this.service.search(query, audience));
  }
}
