import { Operation, Principal } from '#http';
import type { Audience } from '../access/audience.js';
import { LIMITS } from '../common/limits.js';
import { Anyone, Reader } from '../identities/policies.js';
import type { TopicView } from '../topics/topic.view.js';
import type { RankedPage } from './ranking/ranked-pages.js';
import { RankedQuery, SearchQuery } from './search.requests.js';
import { SearchService } from './search.service.js';
import { type Hit, hitShape, type Results, resultsOf, similarShape } from './search.view.js';
import { Controller, Get, Param, Query } from '@nestjs/common';

@Controller('api')
export class SearchController {
  constructor(private readonly service: SearchService) {}

  @Get('search')
  @Operation('Search messages, titles, contracts and evidence', {
    access: Anyone,
    rate: LIMITS.searches,
    output: resultsOf('SearchResults', hitShape),
  })
  search(@Principal() audience: Audience, @Query() query: SearchQuery): Promise<Results<Hit>> {
    return this.service.search(query, audience);
  }

  @Get('topics/:id/similar')
  @Operation('List other topics like this one, best first', {
    access: Reader,
    rate: LIMITS.searches,
    output: similarShape,
  })
  listSimilarTopics(
    @Principal() audience: Audience,
    @Param('id') id: string,
    @Query() query: RankedQuery,
  ): Promise<RankedPage<TopicView>> {
    return this.service.similar(id, query, audience);
  }
}
