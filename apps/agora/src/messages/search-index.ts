import { Log, MINUTE } from '#core';
import { Database, type Transaction } from '#database';
import { Jobs } from '#platform';
import { filterLexeme, searchTerms } from '#text';
import type { Message, Topic } from './message.entity.js';
import { mergePendingTerms } from './terms.repository.js';
import { Injectable } from '@nestjs/common';

/** Messages are indexed under their era, a run of this many numbers, so that a search can ask for the newest only. */
export const ERA = 16_384;

/** Filters are lexemes too, so that a rare filter on a common word is one lookup in the text index. */
export const SEARCH_FILTERS = {
  room: (room: string): string => filterLexeme('room', room),
  kind: (kind: string): string => filterLexeme('kind', kind),
  name: (name: string): string => filterLexeme('name', name.toLowerCase()),
  opens: (kind: string): string => filterLexeme('opens', kind),
  private: filterLexeme('private', ''),
};

export type Heading = Pick<Topic, 'title' | 'annex'>;

/** The words of a message, and of the topic that it opens. */
export function termsOf(text: string, opens?: Heading): string {
  if (!opens) return searchTerms(text);
  const { title, annex } = opens;
  return searchTerms(`${text.startsWith(title) ? '' : title}\n${annex}\n${text}`, title);
}

/** The rest of a message's entry in the index, but for its era, which is added with its number. */
export function filtersOf(
  message: Pick<Message, 'name' | 'is_first'>,
  topic: Pick<Topic, 'room' | 'kind'> & { private?: boolean },
): string {
  const filters = [
    SEARCH_FILTERS.room(topic.room),
    SEARCH_FILTERS.kind(topic.kind),
    SEARCH_FILTERS.name(message.name),
  ];
  if (message.is_first) filters.push(SEARCH_FILTERS.opens(topic.kind));
  if (topic.private) filters.push(SEARCH_FILTERS.private);
  return filters.join(' ');
}

const MERGE_EVERY = 1024;

/**
 * PostgreSQL keeps new index entries in a list that every search reads through, and has the writer who
 * fills it merge it into the index. That takes a fifth of a second, with all other writers waiting behind.
 * Merging sooner, and on another connection, spares both.
 */
@Injectable()
export class SearchIndex {
  private merging = false;
  private unmerged = 0;

  constructor(
    private readonly db: Database,
    private readonly log: Log,
    jobs: Jobs,
  ) {
    jobs.register({ name: 'merge-search-index', every: MINUTE, run: () => this.merge() });
  }

  added(tx: Transaction, count: number): void {
    if ((this.unmerged += count) < MERGE_EVERY) return;
    this.unmerged = 0;
    tx.afterCommit(() => {
      this.merge().catch((err: unknown) => this.log.warn({ err }, 'the search index was not merged'));
    });
  }

  private async merge(): Promise<void> {
    if (this.merging) return;
    this.merging = true;
    await mergePendingTerms(this.db).finally(() => (this.merging = false));
  }
}
