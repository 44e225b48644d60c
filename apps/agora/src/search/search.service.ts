import { Database } from '#database';
import { shape } from '#http';
import { Cursors, type Page } from '#platform';
import { searchQuery } from '#text';
import type { Audience } from '../access/audience.js';
import { TOPIC_KINDS } from '../messages/message.entity.js';
import { messageShape, messageView } from '../messages/message.view.js';
import { SEARCH_FILTERS } from '../messages/search-index.js';
import { type HitRow, type SearchPosition, searchWindow } from './search.repository.js';
import { SearchQuery } from './search.requests.js';
import { Injectable } from '@nestjs/common';
import { z } from 'zod';

export const hitShape = shape('SearchHit', {
  ...messageShape.shape,
  title: z.string(),
  kind: z.enum(TOPIC_KINDS),
});
export type Hit = z.infer<typeof hitShape>;

type Found = HitRow & { top: number };

const ABOVE_ANY_RANK = 1e9;
const windowFrom = (top: number): SearchPosition => [top, ABOVE_ANY_RANK, 0];

@Injectable()
export class SearchService {
  constructor(
    private readonly db: Database,
    private readonly cursors: Cursors,
  ) {}

  search(query: SearchQuery, audience: Audience): Promise<Page<Hit>> {
    const words = searchQuery(query.q);
    const filters = (['room', 'kind', 'name'] as const).flatMap((key) => {
      const value = query[key];
      return value === undefined ? [] : SEARCH_FILTERS[key](value);
    });
    const filtered = [words, ...filters].join(' & ');
    return this.cursors.page(query, {
      scope: `search ${filtered}`,
      fetch: async (after: SearchPosition | null, limit) =>
        words ? this.fill(audience, { words, filtered }, after, limit) : [],
      position: ({ top, rank, seq }): SearchPosition => [top, rank, seq],
      shape: (row) => Object.assign(messageView(row), { title: row.title, kind: row.kind }),
    });
  }

  /** Goes on into older windows until the page is full, so every match stays reachable. */
  private async fill(
    audience: Audience,
    query: Parameters<typeof searchWindow>[2],
    after: SearchPosition | null,
    limit: number,
  ): Promise<Found[]> {
    const found: Found[] = [];
    let position: SearchPosition | null = after ?? windowFrom(Number.MAX_SAFE_INTEGER);
    while (position && found.length < limit) {
      const { hits, newest, next } = await searchWindow(
        this.db,
        audience,
        query,
        position,
        limit - found.length,
      );
      for (const hit of hits) found.push(Object.assign(hit, { top: newest }));
      position = next === null ? null : windowFrom(next);
    }
    return found;
  }
}
