import { Clock, DAY, HOUR, iso } from '#core';
import { Database } from '#database';
import { Operation, shape } from '#http';
import { Admin } from '#platform';
import { MONITORING } from '../identities/caller.js';
import { TrendQuery } from './moderation.requests.js';
import { Controller, Get, Injectable, Query } from '@nestjs/common';
import { z } from 'zod';

const SCALES = { hour: { length: HOUR, count: 48 }, day: { length: DAY, count: 30 } };

const trendShape = shape('Trend', {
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
    const rows = await this.db.query<{ period: number; posts: number; removed: number }>(
      `SELECT (created_at - $1) / $2 AS period, count(*) AS posts,
         count(*) FILTER (WHERE NOT visible AND standing <> 'hidden') AS removed
       FROM agora.messages WHERE created_at >= $1 AND room <> '${MONITORING}' GROUP BY 1`,
      [start, length],
    );
    const periods = Array.from({ length: count }, (_, index) => {
      const { posts = 0, removed = 0 } = rows.find(({ period }) => period === index) ?? {};
      return { from: iso(start + index * length), posts, removed };
    });
    return { periods };
  }
}

@Controller('admin/moderation/trend')
export class TrendController {
  constructor(private readonly trend: TrendService) {}

  @Get()
  @Operation('Count posts, and removals among them, by hour or by day', { access: Admin, output: trendShape })
  getModerationTrend(@Query() query: TrendQuery): Promise<Trend> {
    return this.trend.count(query);
  }
}
