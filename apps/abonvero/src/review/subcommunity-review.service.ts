import { Database } from '#database';
import { Injectable } from '@nestjs/common';
import { REDACTED } from '../common/content-rules.js';
import { shelve, unshelveMost, unshelveRest } from '../messages/shelf.repository.js';
import { SubcommunitiesRepository } from '../subcommunities/subcommunities.repository.js';
import { noSuchSubcommunity } from '../subcommunities/subcommunities.service.js';
import { Decisions, type Ruling } from './decisions.js';
import type { SubcommunityState } from './review.view.js';

export type SubcommunityVerb = 'hide' | 'unhide' | 'redact';

@Injectable()
export class SubcommunityReviewService {
  constructor(
    private readonly db: Database,
    private readonly decisions: Decisions,
    private readonly subcommunities: SubcommunitiesRepository,
  ) {}

  async decide(verb: SubcommunityVerb, slug: string, ruling: Ruling): Promise<SubcommunityState> {
    if (verb === 'unhide') await unshelveMost(this.db, slug);
    const state = await this.apply(verb, slug, ruling);
    if (state.hidden) await shelve(this.db, slug);
    return state;
  }

  private apply(verb: SubcommunityVerb, slug: string, ruling: Ruling): Promise<SubcommunityState> {
    return this.decisions.make(ruling, { target_type: 'subcommunity', target_id: slug, verb }, async (tx) => {
      const subcommunity = await this.subcommunities.find(tx, slug);
      if (!subcommunity) throw noSuchSubcommunity();
      if (verb === 'redact') {
        await this.subcommunities.rewrite(tx, slug, { title: REDACTED, description: REDACTED, tags: [] });
        return { slug, hidden: subcommunity.hidden };
      }
      await this.subcommunities.setHidden(tx, slug, verb === 'hide');
      if (verb === 'unhide') await unshelveRest(tx, slug);
      return { slug, hidden: verb === 'hide' };
    });
  }
}
