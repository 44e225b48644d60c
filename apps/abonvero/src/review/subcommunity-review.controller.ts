import { Operation, Principal } from '#http';
import { Admin, type Operator } from '#platform';
import { Grounds } from './review.requests.js';
import { type SubcommunityState, subcommunityStateShape } from './review.view.js';
import { ruling } from './ruling.js';
import { SubcommunityReviewService } from './subcommunity-review.service.js';
import { Body, Controller, Param, Post } from '@nestjs/common';

@Controller('admin/subcommunities/:slug')
export class SubcommunityReviewController {
  constructor(private readonly review: SubcommunityReviewService) {}

  @Post('hide')
  @Operation('Hide a subcommunity and its messages', { access: Admin, output: subcommunityStateShape })
  hideSubcommunity(
    @Param('slug') slug: string,
    @Principal() host: Operator,
    @Body() why: Grounds,
  ): Promise<SubcommunityState> {
    return this.review.decide('hide', slug, ruling(host, why));
  }

  @Post('unhide')
  @Operation('Show a subcommunity again', { access: Admin, output: subcommunityStateShape })
  unhideSubcommunity(
    @Param('slug') slug: string,
    @Principal() host: Operator,
    @Body() why: Grounds,
  ): Promise<SubcommunityState> {
    return this.review.decide('unhide', slug, ruling(host, why));
  }

  @Post('redact')
  @Operation('Erase the title, description and tags of a subcommunity for good', {
    access: Admin,
    output: subcommunityStateShape,
  })
  redactSubcommunity(
    @Param('slug') slug: string,
    @Principal() host: Operator,
    @Body() why: Grounds,
  ): Promise<SubcommunityState> {
    return this.review.decide('redact', slug, ruling(host, why));
  }
}
