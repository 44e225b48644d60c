import { Database } from '#database';
import { inTitle, type Question, unquote } from '#text';
import type { Audience } from '../../access/audience.js';
import { TOPIC_KINDS } from '../../messages/message.entity.js';
import { SEARCH_FILTERS } from '../../messages/search-index.js';
import { findShelf, type Shelf } from '../index/matches.repository.js';
import { Meaning, passageOf } from '../meaning/meaning.js';
import type { Opening } from '../search.repository.js';
import { Turns } from '../turns.js';
import {
  type Candidate,
  type Concept,
  formsOf,
  type Frequencies,
  messagesWith,
  rank,
  rarity,
  type Scored,
} from './bm25.js';
import { conceptsOf, tellingConcepts, usesIn, wordsToCount } from './concepts.js';
import { fuse } from './fusion.js';
import { MAX_HITS, planProbes } from './probes.js';
import { type Condition, findCandidates, findFrequencies, type Restriction } from './ranking.repository.js';
import { Injectable } from '@nestjs/common';

/** How many messages a question's rarest words may bring as candidates, and a whole topic's. */
const BUDGETS = { question: 600, topic: 1500 };
/** No ranking reads more of the index than this. */
const MAX_BYTES = 8_000_000;

export interface Ranking {
  /** Of messages, best first. There may be more than MAX_HITS. */
  seqs: number[];
  /** What each lexeme is worth to a snippet. */
  weights: Map<string, number>;
  /** Vectors are in use, and could not be for this. */
  degraded: boolean;
}

export interface Narrowing {
  /** Lexemes of SEARCH_FILTERS that a match must all have. */
  filters: string[];
  condition?: Condition;
}

interface Task {
  shelf: Shelf;
  concepts: Concept[];
  frequencies: Frequencies;
  restriction: Restriction;
  /** At most this many messages pass the restriction. */
  filtered: number;
  of: keyof typeof BUDGETS;
}

const OPENINGS = TOPIC_KINDS.map(SEARCH_FILTERS.opens);

/** Orders the messages that an audience may read: by their words, and by their meaning where there are vectors. */
@Injectable()
export class Ranker {
  constructor(
    private readonly db: Database,
    private readonly turns: Turns,
    private readonly meaning: Meaning,
  ) {}

  answer(question: Question, { filters, condition }: Narrowing, audience: Audience): Promise<Ranking> {
    const { terms, required, phrases, wanted } = question;
    if (terms.length === 0) return Promise.resolve({ seqs: [], weights: new Map(), degraded: false });
    return this.rank(wanted, audience, async (shelf) => {
      const demanded = [...filters, ...required.filter((part) => !part.startsWith('!'))].map(unquote);
      const prefixes = terms.flatMap(({ prefix }) => prefix ?? []);
      const frequencies = await findFrequencies(
        this.db,
        shelf,
        [...wordsToCount(terms), ...demanded],
        prefixes,
      );
      return {
        shelf,
        frequencies,
        concepts: conceptsOf(terms, frequencies),
        restriction: {
          filter: [shelf.filter, ...filters, ...required].join(' & '),
          phrases: phrases.join(' & ') || null,
          condition,
        },
        filtered: Math.min(
          frequencies.total,
          ...demanded.map((lexeme) => messagesWith([lexeme], frequencies)),
        ),
        of: 'question',
      };
    });
  }

  /** The first messages of topics like this one, which may be among them. */
  resemble(topic: Opening, audience: Audience): Promise<Ranking> {
    const uses = usesIn(topic.title, `${topic.text}\n${topic.annex}`);
    return this.rank(
      passageOf({ ...topic, is_first: true }),
      audience,
      async (shelf) => {
        const frequencies = await findFrequencies(
          this.db,
          shelf,
          [...uses.keys(), ...OPENINGS.map(unquote)],
          [],
        );
        return {
          shelf,
          frequencies,
          concepts: tellingConcepts(uses, frequencies),
          restriction: {
            filter: `${shelf.filter} & (${OPENINGS.join(' | ')})`,
            phrases: null,
            condition: undefined,
          },
          filtered: messagesWith(OPENINGS.map(unquote), frequencies),
          of: 'topic',
        };
      },
      topic.first_seq,
    );
  }

  private async rank(
    text: string,
    audience: Audience,
    prepare: (shelf: Shelf) => Promise<Task>,
    except?: number,
  ): Promise<Ranking> {
    const [vector, { task, byWords }] = await Promise.all([
      this.meaning.vectorOf(text),
      this.turns.take(audience, async () => {
        const task = await prepare(await findShelf(this.db, audience));
        return { task, byWords: await this.byWords(task) };
      }),
    ]);
    const others = (ranking: Scored[]): Scored[] => ranking.filter(({ seq }) => seq !== except);
    let ranking = others(byWords);
    if (Array.isArray(vector)) {
      const byMeaning = await this.turns.take(audience, () =>
        this.meaning.nearest(vector, task, MAX_HITS + 1),
      );
      ranking = fuse(ranking.slice(0, MAX_HITS), others(byMeaning));
    }
    const { concepts, frequencies } = task;
    const weights = concepts
      .flatMap(formsOf)
      .map((form): [string, number] => [form, rarity(messagesWith([form], frequencies), frequencies.total)]);
    return { seqs: ranking.map(({ seq }) => seq), weights: new Map(weights), degraded: vector === 'failed' };
  }

  private async byWords({ concepts, frequencies, restriction, filtered, of }: Task): Promise<Scored[]> {
    if (concepts.length === 0) return [];
    const lexemes = concepts.flatMap(formsOf).flatMap((form) => [form, inTitle(form)]);
    const found = new Map<number, Candidate>();
    let bytes = MAX_BYTES;
    for (const probe of planProbes(concepts, frequencies, BUDGETS[of], filtered)) {
      if (found.size >= probe.unless || bytes <= 0) continue;
      const allowed = probe.guess ? bytes >> 1 : bytes;
      const { candidates, read } = await findCandidates(this.db, probe, restriction, lexemes, allowed);
      bytes -= read;
      if (probe.guess && (candidates.length === probe.most || read >= allowed)) continue;
      for (const candidate of candidates) found.set(candidate.seq, candidate);
    }
    return rank(concepts, [...found.values()], frequencies, of === 'question');
  }
}
