import { invalid } from '#core';
import { bytesRead, Database, wasCut } from '#database';
import { ASKER } from '#http';
import { Cursors, LIGHT_BYTES, type Page, type PageRequest } from '#platform';
import { parseQuestion, quote, searchLexemes } from '#text';
import { Injectable } from '@nestjs/common';
import type { Audience } from '../access/audience.js';
import { House } from '../access/house.js';
import { found } from '../common/refusals.js';
import { SEARCH_FILTERS } from '../messages/search-index.js';
import { type TopicView, topicView } from '../topics/topic.view.js';
import { findShelf } from './index/matches.repository.js';
import { successorsFirst } from './ranking/fusion.js';
import { MAX_HITS } from './ranking/probes.js';
import { type RankedPage, rankedPage } from './ranking/ranked-pages.js';
import { type Narrowing, Ranker } from './ranking/ranker.js';
import {
  findHits,
  findOpening,
  findTopicsOpenedBy,
  type Portion,
  type SearchPosition,
  searchWindow,
  type Window,
  type WindowQuery,
} from './search.repository.js';
import type { RankedQuery, SearchQuery } from './search.requests.js';
import { type Hit, hitView, type Results, type Weights, weightsOf } from './search.view.js';
import { Turns } from './turns.js';

/** What search is told by the feature that keeps facts. */
export interface FactRecords {
  /** SQL for whether the fact of this topic is superseded or retracted. */
  isCorrected(topic: string): string;
  /** By topic. */
  marksOf(topicIds: string[]): Promise<Map<string, Pick<Hit, 'status' | 'current'>>>;
  /** For those of these messages that are in a superseded fact: the messages of its successors, in their order. */
  successorsOf(seqs: number[]): Promise<Map<number, number[]>>;
}

/** A list of things that are found by their message. */
export interface BestList<Row, Item> extends Narrowing {
  scope: string;
  /** Whether any fact that replaces a match passes its filters too. */
  takesSuccessors?: boolean;
  load(seqs: number[], limit: number, bytes: number): Promise<Row[]>;
  shape(row: Row, weights: Weights): Item;
}

type Found = Window['hits'][number];

const RELATED = 5;
/** PostgreSQL's rank compares every pair of words. The rest must occur, and do not count. */
const RANKED_WORDS = 4;
const ABOVE_ANY_RANK = 1e9;
const windowFrom = (top: number): SearchPosition => [top, ABOVE_ANY_RANK, 0];

/** A first page of `all` that is empty also offers the best there is. */
export async function withRelated<Item>(
  request: PageRequest,
  page: Page<Item>,
  best: (request: PageRequest) => Promise<RankedPage<Item>>,
): Promise<Results<Item>> {
  if (page.items.length > 0 || request.cursor !== undefined) return page;
  const { items, degraded } = await best({ limit: RELATED, [ASKER]: request[ASKER] });
  return { ...page, related: items, degraded };
}

function filtersOf(query: Omit<SearchQuery, 'q'>): string[] {
  return (['room', 'kind', 'name'] as const).flatMap((key) => {
    const value = query[key];
    return value === undefined ? [] : SEARCH_FILTERS[key](value);
  });
}

@Injectable()
export class SearchService {
  private facts?: FactRecords;

  constructor(
    private readonly db: Database,
    private readonly house: House,
    private readonly cursors: Cursors,
    private readonly turns: Turns,
    private readonly ranker: Ranker,
  ) {}

  /** Call it from a provider's constructor. */
  register(facts: FactRecords): void {
    this.facts = facts;
  }

  async search(query: SearchQuery, audience: Audience): Promise<Results<Hit>> {
    // The index does not know it, so a search that goes on until its page is full could read all of history.
    if (query.corrected !== undefined && query.match !== 'best')
      throw invalid('corrected', 'needs match=best');
    const filters = filtersOf(query);
    const best = (request: PageRequest): Promise<RankedPage<Hit>> =>
      this.best(query.q, request, audience, {
        scope: 'search',
        filters,
        takesSuccessors: query.name === undefined,
        load: (seqs, limit, bytes) =>
          findHits(this.db, audience, seqs, { limit, bytes, keeps: this.keeps(query) }),
        shape: hitView,
      });
    const results: Results<Hit> =
      query.match === 'best'
        ? await best(query)
        : await withRelated(query, await this.all(query, filters, audience), best);
    await this.markFacts(results.related ?? results.items);
    return results;
  }

  /** An author's posts, newest first: no post holds the word that they are ranked by. */
  postsOf(query: Omit<SearchQuery, 'q'> & { name: string }, audience: Audience): Promise<Page<Hit>> {
    return this.all({ ...query, q: '' }, filtersOf(query), audience, quote('no such word'));
  }

  best<Row extends { seq: number }, Item>(
    q: string,
    request: PageRequest,
    audience: Audience,
    list: BestList<Row, Item>,
  ): Promise<RankedPage<Item>> {
    let weights: Weights | undefined;
    return rankedPage(this.cursors, request, {
      scope: `best ${list.scope} ${list.filters.join()} ${q}`,
      rank: async () => {
        const question = parseQuestion(q);
        const { seqs, degraded, ...ranking } = await this.ranker.answer(question, list, audience);
        weights = ranking.weights;
        const successors =
          seqs.length > 0 ? await this.facts?.successorsOf(seqs.slice(0, MAX_HITS)) : undefined;
        const adds =
          Boolean(list.takesSuccessors) && question.required.length + question.phrases.length === 0;
        return { seqs: successors?.size ? successorsFirst(seqs, successors, adds) : seqs, degraded };
      },
      load: list.load,
      shape: (row) => list.shape(row, (weights ??= weightsOf(q, 'best'))),
    });
  }

  async similar(topicId: string, request: RankedQuery, audience: Audience): Promise<RankedPage<TopicView>> {
    const topic = found(await findOpening(this.db, audience, topicId), 'topic');
    return rankedPage(this.cursors, request, {
      scope: `similar ${topicId}`,
      rank: () => this.ranker.resemble(topic, audience),
      load: (seqs, limit) =>
        findTopicsOpenedBy(this.db, audience, seqs, { limit, keeps: this.keeps(request) }),
      shape: (row) => topicView(row, this.house),
    });
  }

  private all(query: SearchQuery, filters: string[], audience: Audience, unranked = ''): Promise<Page<Hit>> {
    const words = searchLexemes(query.q).map(quote);
    const needed = [...words, ...filters];
    const rankedBy = words.slice(0, RANKED_WORDS).join(' & ') || unranked;
    const weights = weightsOf(query.q, 'all');
    return this.cursors.page(query, {
      scope: `search ${needed.join(' & ')}`,
      fetch: async (after: SearchPosition | null, limit, bytes) =>
        rankedBy ? this.fill(audience, { rankedBy, needed }, after, { limit, bytes }) : [],
      position: ({ newest, rank, seq }): SearchPosition => [newest, rank, seq],
      shape: (row) => hitView(row, weights),
    });
  }

  /** Goes on into older windows until the page is full, so every match stays reachable. */
  private async fill(
    audience: Audience,
    words: Omit<WindowQuery, 'shelf'>,
    after: SearchPosition | null,
    { limit, bytes }: Portion,
  ): Promise<Found[]> {
    const query = { ...words, shelf: await findShelf(this.db, audience) };
    // A bulk read has had its turn, and must not keep its seat waiting for another.
    const isBulk = bytes > LIGHT_BYTES;
    const rows: Found[] = [];
    for (
      let position: SearchPosition | null = after ?? windowFrom(Number.MAX_SAFE_INTEGER);
      position && rows.length < limit && !wasCut(rows);
    ) {
      const from: SearchPosition = position;
      const read = (): Promise<Window> =>
        searchWindow(this.db, audience, query, from, { limit: limit - rows.length, bytes });
      const { hits, next } = await (isBulk ? read() : this.turns.take(audience, read));
      bytes -= bytesRead(hits);
      rows.push(...hits);
      position = next === null ? null : windowFrom(next);
    }
    return rows;
  }

  private keeps({ corrected }: Pick<RankedQuery, 'corrected'>): string | undefined {
    if (corrected === undefined || !this.facts) return undefined;
    return `(m.kind = 'fact' AND ${this.facts.isCorrected('m.topic_id')}) = ${corrected}`;
  }

  private async markFacts(hits: Hit[]): Promise<void> {
    const inFacts = hits.filter(({ kind }) => kind === 'fact');
    if (inFacts.length === 0) return;
    const marks = await this.facts?.marksOf(inFacts.map(({ topic_id }) => topic_id));
    for (const hit of inFacts) Object.assign(hit, marks?.get(hit.topic_id));
  }
}
