import { Operation, Principal } from '#http';
import { Admin, type Operator, type Page, pageOf } from '#platform';
import { LeaseQuery, LeaseRequest } from './lease.requests.js';
import { type IssuedLease, issuedShape, leaseShape, type LeaseView } from './lease.view.js';
import { LeasesService } from './leases.service.js';
import { Body, Controller, Get, Param, Post, Query } from '@nestjs/common';

@Controller('admin/leases')
export class LeasesController {
  constructor(private readonly leases: LeasesService) {}

  @Get()
  @Operation('List leases, without their secrets', { access: Admin, output: pageOf(leaseShape) })
  listLeases(@Query() query: LeaseQuery): Promise<Page<LeaseView>> {
    return this.leases.list(query);
  }

  @Post()
  @Operation('Issue a lease. Its secret is shown here and never again', {
    access: Admin,
    status: 201,
    output: issuedShape,
  })
  issueLease(@Principal() steward: Operator, @Body() body: LeaseRequest): Promise<IssuedLease> {
    return this.leases.issue(steward.name, body);
  }

  @Post(':id/revoke')
  @Operation('End a lease and its tokens', { access: Admin, output: leaseShape })
  revokeLease(@Principal() steward: Operator, @Param('id') id: string): Promise<LeaseView> {
    return this.leases.revoke(steward.name, id);
  }

  @Post(':id/rotate')
  @Operation('Revoke a lease and issue another with the same rooms and expiry', {
    access: Admin,
    status: 201,
    output: issuedShape,
  })
  rotateLease(@Principal() steward: Operator, @Param('id') id: string): Promise<IssuedLease> {
    return this.leases.rotate(steward.name, id);
  }
}
