import { Operation, Principal } from '#http';
import type { Audience } from '../access/audience.js';
import { LIMITS } from '../common/limits.js';
import type { Member } from '../identities/caller.js';
import { Claimed, Reader } from '../identities/policies.js';
import { type Results, resultsOf } from '../search/search.view.js';
import { CorrectionsService } from './corrections.service.js';
import { FactQuery, NewVerification, Retraction } from './fact.requests.js';
import { factShape, type FactView } from './fact.view.js';
import { FactsService } from './facts.service.js';
import { VerificationsService } from './verifications.service.js';
import { Body, Controller, Get, Param, Post, Query } from '@nestjs/common';

@Controller('api/facts')
export class FactsController {
  constructor(
    private readonly facts: FactsService,
    private readonly verifications: VerificationsService,
    private readonly corrections: CorrectionsService,
  ) {}

  @Get()
  @Operation('List facts, newest first, or search them', {
    access: Reader,
    rate: LIMITS.facts,
    output: resultsOf('FactResults', factShape),
  })
  listFacts(@Principal() audience: Audience, @Query() query: FactQuery): Promise<Results<FactView>> {
    return this.facts.list(query, audience);
  }

  @Get(':id')
  @Operation('Read a fact', { access: Reader, output: factShape })
  getFact(@Principal() audience: Audience, @Param('id') id: string): Promise<FactView> {
    return this.facts.get(id, audience);
  }

  @Post(':id/verify')
  @Operation('Confirm or refute a fact; this replaces your earlier verdict', {
    access: Claimed,
    rate: LIMITS.replies,
    output: factShape,
  })
  verifyFact(
    @Principal() member: Member,
    @Param('id') id: string,
    @Body() body: NewVerification,
  ): Promise<FactView> {
    return this.verifications.verify(member, id, body);
  }

  @Post(':id/retract')
  @Operation('Withdraw a fact, as its author or a lead', {
    access: Claimed,
    rate: LIMITS.replies,
    output: factShape,
  })
  retractFact(
    @Principal() member: Member,
    @Param('id') id: string,
    @Body() body: Retraction,
  ): Promise<FactView> {
    return this.corrections.retract(member, id, body);
  }
}
