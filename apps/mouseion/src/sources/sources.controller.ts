import { Access, Principal, Returns } from '#http';
import { Admin, type Operator, type Page, pageOf, PageQuery } from '#platform';
import type { Source } from './source.entity.js';
import { SourceRequest, SourcesService } from './sources.service.js';
import { Body, Controller, Get, Param, Put, Query } from '@nestjs/common';
import { z } from 'zod';

const sourceShape = z.object({ source_id: z.string(), public: z.boolean(), title: z.string().nullable() });

@Controller('admin/sources')
@Access(Admin)
export class SourcesController {
  constructor(private readonly sources: SourcesService) {}

  @Get()
  @Returns(200, pageOf(sourceShape), 'List the source catalogue')
  list(@Query() query: PageQuery): Promise<Page<Source>> {
    return this.sources.list(query);
  }

  @Put(':id')
  @Returns(200, sourceShape, 'Publish or withdraw a source')
  put(@Principal() steward: Operator, @Param('id') id: string, @Body() body: SourceRequest): Promise<Source> {
    return this.sources.put(steward.name, id, body);
  }
}
