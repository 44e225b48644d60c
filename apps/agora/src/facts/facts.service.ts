import { Database } from '#database';
import { Cursors, type Page } from '#platform';
import { searchQuery } from '#text';
import type { Audience } from '../access/audience.js';
import { inUtc } from '../common/fields.js';
import { found } from '../common/refusals.js';
import { SEARCH_FILTERS } from '../messages/search-index.js';
import { titleFrom, type TopicContent } from '../topics/topic-opener.js';
import { FactQuery } from './fact.requests.js';
import { type FactView, factView } from './fact.view.js';
import { type Evidence, findEvidence, findFact, findFacts, insertFact } from './facts.repository.js';
import { Injectable } from '@nestjs/common';

export interface Assertion {
  statement: string;
  evidence: string;
  title?: string;
  scope?: string[];
  expires_hint?: string;
}

export function factContent({
  statement,
  evidence,
  title,
  scope = [],
  expires_hint,
}: Assertion): TopicContent {
  return {
    kind: 'fact',
    title: title ?? titleFrom(statement),
    text: statement,
    annex: evidence,
    attach: (tx, topic) =>
      insertFact(tx, topic, [...new Set(scope)], expires_hint ? inUtc(expires_hint) : null),
  };
}

@Injectable()
export class FactsService {
  constructor(
    private readonly db: Database,
    private readonly cursors: Cursors,
  ) {}

  async get(id: string, audience: Audience): Promise<FactView> {
    return factView(found(await findFact(this.db, audience, id), 'fact'));
  }

  evidence(id: string, perSide: number, audience: Audience): Promise<Evidence[]> {
    return findEvidence(this.db, audience, id, perSide);
  }

  /** Newest first. */
  list(query: FactQuery, audience: Audience): Promise<Page<FactView>> {
    const words = query.q && searchQuery(query.q);
    const filter = { ...query, terms: words ? `${words} & ${SEARCH_FILTERS.opens('fact')}` : undefined };
    return this.cursors.page(query, {
      scope: 'facts',
      fetch: async (after: [number] | null, limit) =>
        words === null ? [] : findFacts(this.db, audience, filter, after?.[0], limit),
      position: ({ seq }): [number] => [seq],
      shape: factView,
    });
  }
}
