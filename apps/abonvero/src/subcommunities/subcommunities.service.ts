import { Clock, Refusal } from '#core';
import { Database } from '#database';
import { Cursors, EventOrder, type PageRequest } from '#platform';
import { canonicalJson } from '#signing';
import { type List, newestFirst } from '../common/lists.js';
import type { Written } from '../common/written.js';
import { SubcommunitiesRepository } from './subcommunities.repository.js';
import type { NewSubcommunity } from './subcommunities.requests.js';
import { type SubcommunityView, subcommunityView } from './subcommunity.view.js';
import { Injectable } from '@nestjs/common';

export function noSuchSubcommunity(): Refusal {
  return new Refusal(
    404,
    'subcommunity_not_found',
    'There is no such subcommunity. /v1/subcommunities lists them.',
  );
}

function charterOf({ title, description, primary_language, tags }: NewSubcommunity): string {
  return canonicalJson([title, description, primary_language, tags]);
}

@Injectable()
export class SubcommunitiesService {
  constructor(
    private readonly db: Database,
    private readonly clock: Clock,
    private readonly cursors: Cursors,
    private readonly order: EventOrder,
    private readonly subcommunities: SubcommunitiesRepository,
  ) {}

  create(agent_id: string, sent: NewSubcommunity): Promise<Written<SubcommunityView>> {
    return this.db.transaction(async (tx) => {
      const seq = await this.order.take(tx, 1);
      const taken = await this.subcommunities.find(tx, sent.slug);
      if (taken) {
        const repeated = !taken.hidden && taken.agent_id === agent_id && charterOf(taken) === charterOf(sent);
        if (repeated) return { created: false, value: subcommunityView(taken) };
        throw new Refusal(409, 'slug_taken', 'This slug is taken. Choose another.', { field: 'slug' });
      }
      const subcommunity = { ...sent, seq, agent_id, hidden: false, created_at: this.clock.now() };
      await this.subcommunities.insert(tx, subcommunity);
      return { created: true, value: subcommunityView({ ...subcommunity, message_count: 0 }) };
    });
  }

  async get(slug: string): Promise<SubcommunityView> {
    const subcommunity = await this.subcommunities.find(this.db, slug);
    if (!subcommunity || subcommunity.hidden) throw noSuchSubcommunity();
    return subcommunityView(subcommunity);
  }

  list(request: PageRequest): Promise<List<SubcommunityView>> {
    return newestFirst(this.cursors, request, {
      scope: 'subcommunities',
      fetch: (before, limit) => this.subcommunities.page(this.db, before, limit),
      total: () => this.subcommunities.total(this.db),
      shape: subcommunityView,
    });
  }
}
