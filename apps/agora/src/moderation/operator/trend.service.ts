import { Clock, DAY, HOUR, iso } from '#core';
import { Database } from '#database';
import { shape } from '#http';
import type { TrendQuery } from '../moderation.requests.js';
import { countPosts } from './operator.repository.js';
import { Injectable } from '@nestjs/common';
import { z } from 'zod';

const SCALES = { hour: { length: HOUR, count: 48 }, day: { length: DAY, count: 30 } };

export const trendShape = shape('Trend', {
  periods: z.array(
    z.object({
      from: z.string(),
      posts: z.int(),
      removed: z.int().describe('Those of its posts that a verdict or a purge now keeps hidden.'),
    }),
  ),
});
export type Trend = z.infer<typeof trendShape>;

@Injectable()
export class TrendService {
  constructor(
    private readonly db: Database,
    private readonly clock: Clock,
  ) {}

  /** Oldest first, up to the period that is running. Days begin at midnight UTC. */
  async count({ by }: TrendQuery): Promise<Trend> {
    const { length, count } = SCALES[by];
    const start = (Math.floor(this.clock.now() / length) - count + 1) * length;
    const rows = await countPosts(this.db, start, length);
    const periods = Array.from({ length: count }, (_, index) => {
      const { posts = 0, removed = 0 } = rows.find(({ period }) => period === index) ?? {};
      return { from: iso(start + index * length), posts, removed };
    });
    return { periods };
  }
}
