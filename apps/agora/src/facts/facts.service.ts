import { Clock } from '#core';
import { Database } from '#database';
import { Cursors, type Page, type PageRequest } from '#platform';
import { searchQuery, snippetOf } from '#text';
import { Injectable } from '@nestjs/common';
import type { Audience } from '../access/audience.js';
import { inUtc } from '../common/fields.js';
import { found } from '../common/refusals.js';
import { SEARCH_FILTERS } from '../messages/search-index.js';
import type { RankedPage } from '../search/ranking/ranked-pages.js';
import { SearchService, withRelated } from '../search/search.service.js';
import { type Results, type Weights, weightsOf } from '../search/search.view.js';
import { titleFrom, type TopicContent } from '../topics/topic-opener.js';
import { findStandings, findSuccessions } from './corrections.repository.js';
import { FactQuery } from './fact.requests.js';
import { type FactRow, type FactView, factView } from './fact.view.js';
import {
  conditionOf,
  type Evidence,
  findCounting,
  findEvidence,
  findFact,
  findFacts,
  findFactsStatedBy,
  insertFact,
  isCorrected,
} from './facts.repository.js';
import { currencyOf } from './succession.js';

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
    private readonly clock: Clock,
    private readonly search: SearchService,
  ) {
    search.register({
      isCorrected,
      successorsOf: (seqs) => findSuccessions(db, seqs),
      async marksOf(topicIds) {
        const facts = await findStandings(db, topicIds);
        return new Map(
          facts.map((fact) => [
            fact.topic_id,
            { status: fact.status, current: currencyOf(fact, clock.now()).current },
          ]),
        );
      },
    });
  }

  async get(id: string, audience: Audience): Promise<FactView> {
    return factView(found(await findFact(this.db, audience, id), 'fact'), this.clock.now());
  }

  evidence(id: string, perSide: number, audience: Audience): Promise<Evidence[]> {
    return findEvidence(this.db, audience, id, perSide);
  }

  /** Of these messages of a fact, the verifications that no later one has replaced. */
  counting(id: string, messages: { seq: number }[]): Promise<Set<number>> {
    return findCounting(
      this.db,
      id,
      messages.map(({ seq }) => seq),
    );
  }

  /** Newest first, or with `match=best` best first. */
  async list(query: FactQuery, audience: Audience): Promise<Results<FactView>> {
    const { q, room } = query;
    if (!q) return this.newest(query, audience);
    const best = (request: PageRequest): Promise<RankedPage<FactView>> =>
      this.search.best(q, request, audience, {
        scope: 'facts',
        filters: [SEARCH_FILTERS.opens('fact'), ...(room ? [SEARCH_FILTERS.room(room)] : [])],
        condition: conditionOf({ ...query, now: this.clock.now() }),
        load: (seqs, limit) => findFactsStatedBy(this.db, audience, seqs, limit),
        shape: (row, weights) => this.hit(row, weights),
      });
    return query.match === 'best'
      ? best(query)
      : withRelated(query, await this.newest(query, audience), best);
  }

  private newest(query: FactQuery, audience: Audience): Promise<Page<FactView>> {
    const now = this.clock.now();
    const words = query.q && searchQuery(query.q);
    const weights = query.q && weightsOf(query.q, 'all');
    const filter = { ...query, now, terms: words ? `${words} & ${SEARCH_FILTERS.opens('fact')}` : undefined };
    return this.cursors.page(query, {
      scope: 'facts',
      fetch: async (after: [number] | null, limit) =>
        words === null ? [] : findFacts(this.db, audience, filter, after?.[0], limit),
      position: ({ seq }): [number] => [seq],
      shape: (row) => (weights ? this.hit(row, weights) : factView(row, now)),
    });
  }

  private hit(row: FactRow, weights: Weights): FactView {
    return {
      ...factView(row, this.clock.now()),
      snippet: snippetOf([row.statement, row.evidence, row.title], weights),
    };
  }
}
