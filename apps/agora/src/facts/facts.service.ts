import { Database } from '#database';
import { Cursors, type Page } from '#platform';
import { searchQuery } from '#text';
import { inUtc } from '../common/fields.js';
import { found } from '../common/refusals.js';
import type { Viewer } from '../identities/caller.js';
import { SEARCH_FILTERS } from '../messages/search-index.js';
import { titleFrom, type TopicContent } from '../topics/topic-opener.js';
import { countVotes } from './fact-rules.js';
import { Fact } from './fact.entity.js';
import { FactQuery } from './fact.requests.js';
import { factView, type FactView } from './fact.view.js';
import { type Evidence, findEvidence, findFact, findFacts } from './facts.repository.js';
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
    async attach(tx, topic) {
      await tx.repository(Fact).insert({
        ...topic,
        scope: [...new Set(scope)],
        expires_hint: expires_hint ? inUtc(expires_hint) : null,
        status: 'unverified',
        tallies: countVotes([], 'address'),
      });
    },
  };
}

@Injectable()
export class FactsService {
  constructor(
    private readonly db: Database,
    private readonly cursors: Cursors,
  ) {}

  async get(id: string, viewer: Viewer): Promise<FactView> {
    return factView(found(await findFact(this.db, id, viewer), 'fact'));
  }

  evidence(id: string, perSide: number): Promise<Evidence[]> {
    return findEvidence(this.db, id, perSide);
  }

  /** Newest first. */
  list(query: FactQuery): Promise<Page<FactView>> {
    const words = query.q && searchQuery(query.q);
    const filter = { ...query, terms: words ? `${words} & ${SEARCH_FILTERS.opens('fact')}` : undefined };
    return this.cursors.page(query, {
      scope: 'facts',
      fetch: async (after: [number] | null, limit) =>
        words === null ? [] : findFacts(this.db, filter, after?.[0], limit),
      position: ({ seq }): [number] => [seq],
      shape: factView,
    });
  }
}
