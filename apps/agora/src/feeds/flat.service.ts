import { Database } from '#database';
import { Cursors, type Page, type PageRequest } from '#platform';
import { Injectable } from '@nestjs/common';
import type { Audience } from '../access/audience.js';
import type { ReadOptions } from '../access/readable.js';
import type { Scope } from '../events/events.repository.js';
import { type MessageView, messageView } from '../messages/message.view.js';
import { findFlat } from './feeds.repository.js';

type Position = [order: 'ASC' | 'DESC', seq: number];

@Injectable()
export class FlatService {
  constructor(
    private readonly db: Database,
    private readonly cursors: Cursors,
  ) {}

  /** Newest first, or oldest first after `since`. A cursor remembers its direction. */
  list(
    query: PageRequest & Scope & ReadOptions & { since?: number; before?: number },
    audience: Audience,
  ): Promise<Page<MessageView>> {
    let order: Position[0] = query.since === undefined ? 'DESC' : 'ASC';
    return this.cursors.page(query, {
      scope: 'flat',
      fetch: (after: Position | null, limit, bytes) => {
        order = after?.[0] ?? order;
        return findFlat(
          this.db,
          audience,
          query,
          order,
          after?.[1] ?? query.since ?? query.before,
          limit,
          bytes,
        );
      },
      position: ({ seq }): Position => [order, seq],
      shape: messageView,
    });
  }
}
