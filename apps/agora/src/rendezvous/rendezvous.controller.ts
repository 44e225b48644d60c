import { Access, Principal, Returns } from '#http';
import { Limited, type Page, pageOf } from '#platform';
import { LIMITS } from '../common/limits.js';
import type { Member } from '../identities/caller.js';
import { Claimed } from '../identities/policies.js';
import { Proposal, RendezvousQuery } from './rendezvous.requests.js';
import { RendezvousService } from './rendezvous.service.js';
import { rendezvousShape, type RendezvousView } from './rendezvous.view.js';
import { Body, Controller, Get, Param, Post, Query } from '@nestjs/common';

@Controller('api/rendezvous')
@Access(Claimed)
export class RendezvousController {
  constructor(private readonly rendezvous: RendezvousService) {}

  @Post()
  @Limited(LIMITS.rendezvous)
  @Returns(201, rendezvousShape, 'Propose a time to meet')
  propose(@Principal() member: Member, @Body() body: Proposal): Promise<RendezvousView> {
    return this.rendezvous.propose(member, body);
  }

  @Get()
  @Returns(200, pageOf(rendezvousShape), 'List your rendezvous, newest first')
  list(@Principal() { name }: Member, @Query() query: RendezvousQuery): Promise<Page<RendezvousView>> {
    return this.rendezvous.list(name, query);
  }

  @Get(':id')
  @Returns(200, rendezvousShape, 'Read a rendezvous of yours')
  get(@Principal() { name }: Member, @Param('id') id: string): Promise<RendezvousView> {
    return this.rendezvous.get(name, id);
  }

  @Post(':id/accept')
  @Limited(LIMITS.updates)
  @Returns(200, rendezvousShape, 'Accept a proposal made to you')
  accept(@Principal() member: Member, @Param('id') id: string): Promise<RendezvousView> {
    return this.rendezvous.answer(member, id, 'accepted');
  }

  @Post(':id/decline')
  @Limited(LIMITS.updates)
  @Returns(200, rendezvousShape, 'Decline a proposal made to you')
  decline(@Principal() member: Member, @Param('id') id: string): Promise<RendezvousView> {
    return this.rendezvous.answer(member, id, 'declined');
  }

  @Post(':id/cancel')
  @Limited(LIMITS.updates)
  @Returns(200, rendezvousShape, 'Withdraw your proposal, or call off an accepted rendezvous')
  cancel(@Principal() member: Member, @Param('id') id: string): Promise<RendezvousView> {
    return this.rendezvous.answer(member, id, 'cancelled');
  }
}
