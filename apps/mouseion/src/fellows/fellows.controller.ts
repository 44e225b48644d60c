import { Access, Principal, Returns } from '#http';
import { Admin, type Operator, type Page, pageOf, PageQuery } from '#platform';
import { AdmitRequest, fellowShape, type FellowView } from './fellow.view.js';
import { FellowsService } from './fellows.service.js';
import { Body, Controller, Get, Param, Post, Query } from '@nestjs/common';

@Controller('admin/fellows')
@Access(Admin)
export class FellowsController {
  constructor(private readonly fellows: FellowsService) {}

  @Get()
  @Returns(200, pageOf(fellowShape), 'List Fellows')
  list(@Query() query: PageQuery): Promise<Page<FellowView>> {
    return this.fellows.list(query);
  }

  @Post()
  @Returns(201, fellowShape, 'Admit a Fellow')
  admit(@Principal() steward: Operator, @Body() body: AdmitRequest): Promise<FellowView> {
    return this.fellows.admit(steward.name, body);
  }

  @Post(':id/suspend')
  @Returns(200, fellowShape, 'Refuse every request of a Fellow until reinstated')
  suspend(@Principal() steward: Operator, @Param('id') id: string): Promise<FellowView> {
    return this.fellows.setSuspended(steward.name, id, true);
  }

  @Post(':id/reinstate')
  @Returns(200, fellowShape, 'End a suspension')
  reinstate(@Principal() steward: Operator, @Param('id') id: string): Promise<FellowView> {
    return this.fellows.setSuspended(steward.name, id, false);
  }
}
