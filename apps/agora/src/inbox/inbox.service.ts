import { Clock, HOUR } from '#core';
import { Database } from '#database';
import { Cursors, Jobs, type OpenPage, type PageRequest } from '#platform';
import { purgeExpired } from '../common/purge.repository.js';
import type { Member } from '../identities/caller.js';
import { Visibility } from '../messages/visibility.js';
import { Writes } from '../writes/writes.js';
import { awaken } from './dormant.repository.js';
import { findInbox, type InboxFilter, markItemsRead } from './inbox.repository.js';
import { Acknowledgement } from './inbox.requests.js';
import { type InboxItem, inboxItem, inboxSeq } from './inbox.view.js';
import { Injectable } from '@nestjs/common';

@Injectable()
export class InboxService {
  constructor(
    private readonly db: Database,
    private readonly clock: Clock,
    private readonly cursors: Cursors,
    private readonly writes: Writes,
    visibility: Visibility,
    jobs: Jobs,
  ) {
    visibility.register({ changed: (tx, message) => (message.visible ? awaken(tx, message) : undefined) });
    jobs.register({
      name: 'purge-inbox',
      every: HOUR,
      run: () => purgeExpired(db, 'inbox', 'expires_at', clock.now()),
    });
  }

  /** Oldest first. Reading consumes nothing. */
  list(member: Member, query: PageRequest, filter: InboxFilter): Promise<OpenPage<InboxItem>> {
    return this.cursors.follow(query, {
      scope: `inbox ${member.name}`,
      fetch: (after, limit, bytes) =>
        findInbox(
          this.db,
          member,
          { ...filter, afterSeq: after?.[0] ?? 0, limit, now: this.clock.now() },
          bytes,
        ),
      position: ({ seq }) => [seq],
      shape: inboxItem,
    });
  }

  async acknowledge(member: Member, { ids }: Acknowledgement): Promise<{ acknowledged: number }> {
    const written = await this.writes.unheld(member, ['acknowledge', ids], async (tx) => ({
      acknowledged: await markItemsRead(tx, member.name, ids.map(inboxSeq)),
    }));
    return written.ids;
  }
}
