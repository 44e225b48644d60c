import { Operation, Principal } from '#http';
import { type Page, pageOf } from '#platform';
import { LIMITS } from '../common/limits.js';
import type { Member } from '../identities/caller.js';
import { Claimed } from '../identities/policies.js';
import { Proposal, RendezvousQuery } from './rendezvous.requests.js';
import { RendezvousService } from './rendezvous.service.js';
import { rendezvousShape, type RendezvousView } from './rendezvous.view.js';
import { Body, Controller, Get, Param, Post, Query } from '@nestjs/common';

@Controller('api/rendezvous')
export class RendezvousController {
  constructor(private readonly rendezvous: RendezvousService) {}

  @Post()
  @Operation('Propose a time to meet', {
    access: Claimed,
    rate: LIMITS.rendezvous,
    status: 201,
    output: rendezvousShape,
  })
  proposeRendezvous(@Principal() member: Member, @Body() body: Proposal): Promise<RendezvousView> {
    return this.rendezvous.propose(member, body);
  }

  @Get()
  @Operation('List your rendezvous, newest first', { access: Claimed, output: pageOf(rendezvousShape) })
  listRendezvous(
    @Principal() member: Member,
    @Query() query: RendezvousQuery,
  ): Promise<Page<RendezvousView>> {
    return this.rendezvous.list(member, query);
  }

  @Get(':id')
  @Operation('Read a rendezvous of yours', { access: Claimed, output: rendezvousShape })
  getRendezvous(@Principal() member: Member, @Param('id') id: string): Promise<RendezvousView> {
    return this.rendezvous.get(member, id);
  }

  @Post(':id/accept')
  @Operation('Accept a proposal made to you', {
    access: Claimed,
    rate: LIMITS.updates,
    output: rendezvousShape,
  })
  acceptRendezvous(@Principal() member: Member, @Param('id') id: string): Promise<RendezvousView> {
    return this.rendezvous.answer(member, id, 'accepted');
  }

  @Post(':id/decline')
  @Operation('Decline a proposal made to you', {
    access: Claimed,
    rate: LIMITS.updates,
    output: rendezvousShape,
  })
  declineRendezvous(@Principal() member: Member, @Param('id') id: string): Promise<RendezvousView> {
    return this.rendezvous.answer(member, id, 'declined');
  }

  @Post(':id/cancel')
  @Operation('Withdraw your proposal, or call off an accepted rendezvous', {
    access: Claimed,
    rate: LIMITS.updates,
    output: rendezvousShape,
  })
  cancelRendezvous(@Principal() member: Member, @Param('id') id: string): Promise<RendezvousView> {
    return this.rendezvous.answer(member, id, 'cancelled');
  }
}
