import { Settings } from '#config';
import { Log, SECOND } from '#core';
import { Database } from '#database';
import { firstCharacters } from '#text';
import type { Indexable } from '../index/index.repository.js';
import type { Shelf } from '../index/matches.repository.js';
import { bestFirst, type Scored } from '../ranking/bm25.js';
import type { Restriction } from '../ranking/ranking.repository.js';
import { embed } from './embeddings-client.js';
import { COMPARED, findNearestExactly, findNearestOpen } from './vectors.repository.js';
import { Injectable } from '@nestjs/common';

const PATIENCE = 2 * SECOND;
/** About 512 tokens of English, which is as much as small models read. */
const PASSAGE = 2000;

/** What is embedded of a message. */
export function passageOf({
  is_first,
  title,
  text,
  annex,
}: Pick<Indexable, 'is_first' | 'title' | 'text' | 'annex'>): string {
  const parts = is_first ? [text.startsWith(title) ? '' : title, text, annex] : [text];
  return firstCharacters(parts.filter(Boolean).join('\n'), PASSAGE);
}

/** Search by vectors, if an endpoint is set. */
@Injectable()
export class Meaning {
  private failing = false;

  constructor(
    private readonly db: Database,
    private readonly settings: Settings,
    private readonly log: Log,
  ) {}

  async vectorOf(text: string): Promise<number[] | 'off' | 'failed'> {
    const { embeddings } = this.settings.agora;
    if (!embeddings) return 'off';
    try {
      const [vector] = await embed(embeddings, [text], AbortSignal.timeout(PATIENCE));
      this.failing = false;
      return vector as number[];
    } catch (err) {
      if (!this.failing) this.log.warn({ err }, 'searching by words alone');
      this.failing = true;
      return 'failed';
    }
  }

  /** `filtered` is the most messages that may pass the restriction. */
  async nearest(
    vector: number[],
    { shelf, restriction, filtered }: { shelf: Shelf; restriction: Restriction; filtered: number },
    most: number,
  ): Promise<Scored[]> {
    const query = { model: this.settings.agora.embeddings?.model ?? '', vector, restriction, most };
    if (filtered <= COMPARED || !shelf.open) return findNearestExactly(this.db, query, 'all');
    const open = await this.db.transaction((tx) => findNearestOpen(tx, query), 'quiet');
    const own = shelf.rooms.length > 0 ? await findNearestExactly(this.db, query, 'private') : [];
    return [...open, ...own].sort(bestFirst).slice(0, most);
  }
}
