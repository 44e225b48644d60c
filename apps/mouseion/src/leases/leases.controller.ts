import { Access, Principal, Returns } from '#http';
import { Admin, type Operator, type Page, pageOf } from '#platform';
import {
  type IssuedLease,
  issuedShape,
  LeaseQuery,
  LeaseRequest,
  leaseShape,
  type LeaseView,
} from './lease.view.js';
import { LeasesService } from './leases.service.js';
import { Body, Controller, Get, Param, Post, Query } from '@nestjs/common';

@Controller('admin/leases')
@Access(Admin)
export class LeasesController {
  constructor(private readonly leases: LeasesService) {}

  @Get()
  @Returns(200, pageOf(leaseShape), 'List leases, without their secrets')
  list(@Query() query: LeaseQuery): Promise<Page<LeaseView>> {
    return this.leases.list(query);
  }

  @Post()
  @Returns(201, issuedShape, 'Issue a lease. Its secret is shown here and never again')
  issue(@Principal() steward: Operator, @Body() body: LeaseRequest): Promise<IssuedLease> {
    return this.leases.issue(steward.name, body);
  }

  @Post(':id/revoke')
  @Returns(200, leaseShape, 'End a lease and its tokens')
  revoke(@Principal() steward: Operator, @Param('id') id: string): Promise<LeaseView> {
    return this.leases.revoke(steward.name, id);
  }

  @Post(':id/rotate')
  @Returns(201, issuedShape, 'Revoke a lease and issue another with the same rooms and expiry')
  rotate(@Principal() steward: Operator, @Param('id') id: string): Promise<IssuedLease> {
    return this.leases.rotate(steward.name, id);
  }
}
