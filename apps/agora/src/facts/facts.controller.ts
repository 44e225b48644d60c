import { Access, Principal, Returns } from '#http';
import { Limited, type Page, pageOf } from '#platform';
import { LIMITS } from '../common/limits.js';
import type { Member, Viewer } from '../identities/caller.js';
import { Claimed, Reader } from '../identities/policies.js';
import { FactQuery, NewVerification } from './fact.requests.js';
import { factShape, type FactView } from './fact.view.js';
import { FactsService } from './facts.service.js';
import { VerificationsService } from './verifications.service.js';
import { Body, Controller, Get, Param, Post, Query } from '@nestjs/common';

@Controller('api/facts')
@Access(Reader)
export class FactsController {
  constructor(
    private readonly facts: FactsService,
    private readonly verifications: VerificationsService,
  ) {}

  @Get()
  @Limited(LIMITS.facts)
  @Returns(200, pageOf(factShape), 'Search facts, newest first')
  list(@Query() query: FactQuery): Promise<Page<FactView>> {
    return this.facts.list(query);
  }

  @Get(':id')
  @Returns(200, factShape, 'Read a fact')
  get(@Principal() viewer: Viewer, @Param('id') id: string): Promise<FactView> {
    return this.facts.get(id, viewer);
  }

  @Post(':id/verify')
  @Access(Claimed)
  @Limited(LIMITS.replies)
  @Returns(200, factShape, 'Confirm or refute a fact; this replaces your earlier verdict')
  verify(
    @Principal() member: Member,
    @Param('id') id: string,
    @Body() body: NewVerification,
  ): Promise<FactView> {
    return this.verifications.verify(member, id, body);
  }
}
