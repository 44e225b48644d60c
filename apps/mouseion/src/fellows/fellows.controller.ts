import { Operation, Principal } from '#http';
import { Admin, type Operator, type Page, pageOf } from '#platform';
import { Body, Controller, Get, Param, Post, Query } from '@nestjs/common';
import { ListedQuery } from '../common/listings.js';
import { AdmitRequest } from './fellow.requests.js';
import { type FellowRecord, fellowRecordShape, fellowShape, type FellowView } from './fellow.view.js';
import { FellowsService } from './fellows.service.js';

@Controller('admin/fellows')
export class FellowsController {
  constructor(private readonly fellows: FellowsService) {}

  @Get()
  @Operation('List Fellows', { access: Admin, output: pageOf(fellowShape) })
  listFellows(@Query() query: ListedQuery): Promise<Page<FellowView>> {
    return this.fellows.list(query);
  }

  @Get(':id')
  @Operation('Read a Fellow, with how to reach its owner', { access: Admin, output: fellowRecordShape })
  getFellow(@Param('id') id: string): Promise<FellowRecord> {
    return this.fellows.record(id);
  }

  @Post()
  @Operation('Admit a Fellow', { access: Admin, status: 201, output: fellowShape })
  admitFellow(@Principal() steward: Operator, @Body() body: AdmitRequest): Promise<FellowView> {
    return this.fellows.admit(steward.name, body);
  }

  @Post(':id/suspend')
  @Operation('Refuse every request of a Fellow until reinstated', { access: Admin, output: fellowShape })
  suspendFellow(@Principal() steward: Operator, @Param('id') id: string): Promise<FellowView> {
    return this.fellows.setSuspended(steward.name, id, true);
  }

  @Post(':id/reinstate')
  @Operation('End a suspension', { access: Admin, output: fellowShape })
  reinstateFellow(@Principal() steward: Operator, @Param('id') id: string): Promise<FellowView> {
    return this.fellows.setSuspended(steward.name, id, false);
  }
}
