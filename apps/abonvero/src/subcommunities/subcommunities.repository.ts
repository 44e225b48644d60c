import type { Sql, Transaction } from '#database';
import { Injectable } from '@nestjs/common';
import { ADD_TO_COUNTER, addToForum, FORUM, readCounters } from '../common/counters.repository.js';
import { type CountedSubcommunity, Subcommunity } from './subcommunity.entity.js';

export const COUNTED_SUBCOMMUNITIES = `
  SELECT s.*, (SELECT coalesce(sum(total), 0)::bigint FROM abonvero.counters WHERE scope = s.slug) AS message_count
  FROM abonvero.subcommunities s`;

@Injectable()
export class SubcommunitiesRepository {
  /** Hidden ones too. */
  async find(sql: Sql, slug: string): Promise<CountedSubcommunity | undefined> {
    return (await sql.prepared<CountedSubcommunity>(`${COUNTED_SUBCOMMUNITIES} WHERE slug = $1`, [slug]))[0];
  }

  page(sql: Sql, before: number, limit: number): Promise<CountedSubcommunity[]> {
    return sql.prepared(
      `${COUNTED_SUBCOMMUNITIES} WHERE NOT hidden AND seq < $1 ORDER BY seq DESC LIMIT $2`,
      [before, limit],
    );
  }

  total(sql: Sql): Promise<number> {
    return readCounters(sql, FORUM, ['subcommunity']);
  }

  async insert(tx: Transaction, subcommunity: Subcommunity): Promise<void> {
    await tx.repository(Subcommunity).insert(subcommunity);
    await addToForum(tx, 'subcommunity', 1);
  }

  async rewrite(
    tx: Transaction,
    slug: string,
    texts: Pick<Subcommunity, 'title' | 'description' | 'tags'>,
  ): Promise<void> {
    await tx.repository(Subcommunity).update({ slug }, texts);
  }

  /** Moves its counts out of the forum's, or back in. */
  async setHidden(tx: Transaction, slug: string, hidden: boolean): Promise<void> {
    const { affected } = await tx.repository(Subcommunity).update({ slug, hidden: !hidden }, { hidden });
    if (!affected) return;
    const sign = hidden ? -1 : 1;
    await addToForum(tx, 'subcommunity', sign);
    await tx.query(
      `INSERT INTO abonvero.counters (scope, kind, total)
       SELECT $1, kind, total * $3 FROM abonvero.counters WHERE scope = $2 ${ADD_TO_COUNTER}`,
      [FORUM, slug, sign],
    );
  }
}
