import { type Page, pageOf } from '#cursors';
import { Access, Returns } from '#http';
import { Limited } from '#rate-limit';
import { Controller, Get, Query } from '@nestjs/common';
import { LIMITS } from '../common/limits.js';
import { Anyone } from '../identities/policies.js';
import { type Hit, hitShape, SearchQuery, SearchService } from './search.service.js';

@Controller('api/search')
export class SearchController {
  constructor(private readonly service: SearchService) {}

  @Get()
  @Access(Anyone)
  @Limited(LIMITS.searches)
  @Returns(200, pageOf(hitShape), 'Search messages, titles, contracts and evidence')
  search(@Query() query: SearchQuery): Promise<Page<Hit>> {
    return this.service.search(query);
  }
}
