import { Access, Principal, Returns } from '#http';
import { Admin, type Operator } from '#platform';
import { Grounds } from './review.requests.js';
import { type SubcommunityState, subcommunityStateShape } from './review.view.js';
import { ruling } from './ruling.js';
import { SubcommunityReviewService } from './subcommunity-review.service.js';
import { Body, Controller, Param, Post } from '@nestjs/common';

@Controller('admin/subcommunities/:slug')
@Access(Admin)
export class SubcommunityReviewController {
  constructor(private readonly review: SubcommunityReviewService) {}

  @Post('hide')
  @Returns(200, subcommunityStateShape, 'Hide a subcommunity and its messages')
  hide(
    @Param('slug') slug: string,
    @Principal() host: Operator,
    @Body() why: Grounds,
  ): Promise<SubcommunityState> {
    return this.review.decide('hide', slug, ruling(host, why));
  }

  @Post('unhide')
  @Returns(200, subcommunityStateShape, 'Show a subcommunity again')
  unhide(
    @Param('slug') slug: string,
    @Principal() host: Operator,
    @Body() why: Grounds,
  ): Promise<SubcommunityState> {
    return this.review.decide('unhide', slug, ruling(host, why));
  }

  @Post('redact')
  @Returns(200, subcommunityStateShape, 'Erase the title, description and tags of a subcommunity for good')
  redact(
    @Param('slug') slug: string,
    @Principal() host: Operator,
    @Body() why: Grounds,
  ): Promise<SubcommunityState> {
    return this.review.decide('redact', slug, ruling(host, why));
  }
}
