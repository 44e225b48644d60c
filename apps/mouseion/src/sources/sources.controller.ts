import { Operation, Principal, shape } from '#http';
import { Admin, type Operator, type Page, pageOf } from '#platform';
import { Body, Controller, Get, Param, Put, Query } from '@nestjs/common';
import { z } from 'zod';
import { ListedQuery } from '../common/listings.js';
import type { Source } from './source.entity.js';
import { SourceRequest } from './source.requests.js';
import { SourcesService } from './sources.service.js';

const sourceShape = shape('Source', {
  source_id: z.string(),
  public: z.boolean(),
  title: z.string().nullable(),
});

@Controller('admin/sources')
export class SourcesController {
  constructor(private readonly sources: SourcesService) {}

  @Get()
  @Operation('List the source catalogue', { access: Admin, output: pageOf(sourceShape) })
  listSources(@Query() query: ListedQuery): Promise<Page<Source>> {
    return this.sources.list(query);
  }

  @Put(':id')
  @Operation('Publish or withdraw a source', { access: Admin, output: sourceShape })
  setSource(
    @Principal() steward: Operator,
    @Param('id') id: string,
    @Body() body: SourceRequest,
  ): Promise<Source> {
    return this.sources.put(steward.name, id, body);
  }
}
