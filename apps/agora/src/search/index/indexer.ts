import { SECOND } from '#core';
import { Database } from '#database';
import { EventOrder, Jobs, Metrics } from '#platform';
import { filtersOf, termsOf } from '../../messages/search-index.js';
import {
  countUncounted,
  countWords,
  findIndexable,
  findUncounted,
  replaceTerms,
  type Uncounted,
} from './index.repository.js';
import { Injectable } from '@nestjs/common';
import { setImmediate as breathe, setTimeout as sleep } from 'node:timers/promises';

/**
 * How much is counted in one statement, where each private room's words are rows of their own.
 * On the embedded database everything else waits for it.
 */
const BATCHES = {
  postgres: { messages: 500, bytes: 400_000 },
  embedded: { messages: 250, bytes: 200_000 },
};
const RENEWED_AT_ONCE = 50;

/** While posts are arriving at least this fast, it rests this many times as long as it has worked. */
const BUSY_POSTS_PER_SECOND = 100;
const REST = 15;

/** Follows the messages, off the write path: indexes anew what an earlier release indexed, and counts words. */
@Injectable()
export class Indexer {
  constructor(
    private readonly db: Database,
    private readonly order: EventOrder,
    jobs: Jobs,
    metrics: Metrics,
  ) {
    jobs.register({ name: 'index-words', every: 2 * SECOND, run: (stopping) => this.catchUp(stopping) });
    metrics.gauge({
      name: 'stoa_search_backlog',
      help: 'Messages whose words have yet to be counted, or indexed anew after an upgrade.',
      read: () => countUncounted(db),
    });
  }

  private async catchUp(stopping: AbortSignal): Promise<void> {
    const { messages, bytes } = BATCHES[this.db.store.kind];
    while (!stopping.aborted) {
      const batch = await findUncounted(this.db, messages, bytes);
      const [first, last] = [batch[0], batch.at(-1)];
      if (!first || !last) return;
      const [head, began] = [await this.order.head(), performance.now()];
      if (!(await this.renew(batch, stopping))) return;
      await this.db.transaction((tx) => countWords(tx, first.seq, last.seq), 'quiet');
      const worked = performance.now() - began;
      const busy = (await this.order.head()) - head > (BUSY_POSTS_PER_SECOND * worked) / SECOND;
      await sleep(busy ? REST * worked : 0, null, { signal: stopping }).catch(() => {});
      if (last.seq >= head) return;
    }
  }

  /** Gives whether it finished. */
  private async renew(batch: Uncounted[], stopping: AbortSignal): Promise<boolean> {
    const outdated = batch.filter((each) => each.outdated).map(({ seq }) => seq);
    while (outdated.length > 0 && !stopping.aborted) {
      const entries = [];
      for (const message of await findIndexable(this.db, outdated.splice(0, RENEWED_AT_ONCE))) {
        const words = termsOf(message.text, message.is_first ? message : undefined);
        entries.push({ seq: message.seq, terms: `${words} ${filtersOf(message, message)}` });
        await breathe();
      }
      await replaceTerms(this.db, entries);
    }
    return outdated.length === 0;
  }
}
