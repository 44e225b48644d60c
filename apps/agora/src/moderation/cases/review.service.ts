import { Settings } from '#config';
import { Clock, HOUR, Log } from '#core';
import { Database } from '#database';
import { shape } from '#http';
import { Audit, EventOrder, type Job, Jobs } from '#platform';
import { House } from '../../access/house.js';
import { Writes } from '../../writes/writes.js';
import { createJudge } from '../judges/index.js';
import type { Judge, JudgeSession } from '../judges/judge.js';
import { findLessons } from '../judges/lessons.repository.js';
import { findRecentPosts } from '../judges/recent.repository.js';
import { UNJUDGED_BLURBS } from './blurbs.js';
import { ReviewRun } from './review-run.js';
import { type Backlog, countBacklog, countEscalated } from './review.repository.js';
import { Verdicts } from './verdicts.js';
import { Injectable } from '@nestjs/common';
import { z } from 'zod';

export const runShape = shape('ModerationRun', {
  judge: z.string(),
  judged: z.int(),
  ham: z.int(),
  spam: z.int(),
  removed: z.int(),
  restored: z.int(),
  upheld: z.int(),
  denied: z.int(),
  waiting: z.int().describe('What is left for the next run.'),
  stopped: z.string().nullable().describe('Why the judge was asked no further.'),
  warning: z.string().nullable().describe('How many items got no usable answer, and why.'),
});
export type RunResult = z.infer<typeof runShape>;

const NO_JUDGE: JudgeSession = {
  judge: () => Promise.resolve([]),
  stopped: 'The judge is off, so all waits for an operator.',
};

/** The moderation batch. */
@Injectable()
export class ReviewService {
  private readonly judge: Judge;

  private readonly job: Job<RunResult>;

  constructor(
    private readonly db: Database,
    private readonly order: EventOrder,
    private readonly audit: Audit,
    private readonly log: Log,
    private readonly writes: Writes,
    private readonly verdicts: Verdicts,
    private readonly jobs: Jobs,
    private readonly house: House,
    clock: Clock,
    settings: Settings,
  ) {
    // A mode can turn the judge off or on while this runs, but only a setting chooses another.
    const { kind = 'builtin', ...judge } = settings.agora.judge;
    this.judge = createJudge(
      { ...judge, kind: kind === 'off' ? 'builtin' : kind },
      {
        lessons: () => findLessons(db),
        recent: () => findRecentPosts(db, clock.now()),
      },
    );
    this.job = jobs.register({ name: 'moderation', every: 3 * HOUR, run: (stopping) => this.run(stopping) });
  }

  runNow(): Promise<RunResult> {
    return this.jobs.runNow(this.job);
  }

  backlog(): Promise<Backlog[]> {
    return countBacklog(this.db, this.house.rules.judge === 'off');
  }

  escalated(): Promise<number> {
    return countEscalated(this.db, this.house.rules.judge === 'off');
  }

  private async run(stopping: AbortSignal): Promise<RunResult> {
    const { db, audit, writes, verdicts, judge } = this;
    const off = this.house.rules.judge === 'off';
    const session = off ? NO_JUDGE : await judge.open(stopping);
    const run = new ReviewRun({ db, audit, writes, verdicts, judge, session, stopping });
    const head = await this.order.head();
    // What is hidden goes first, so that a run with a small budget spends it where an author is waiting.
    await run.messages('appeal', head);
    await run.messages('report', head);
    for (const list of UNJUDGED_BLURBS) await run.blurbs(list);
    await run.messages('post', head);

    const result = {
      judge: off ? 'off' : judge.name,
      judged: Object.values(run.counts).reduce((sum, count) => sum + count),
      ...run.counts,
      waiting: (await this.backlog()).reduce((sum, { count }) => sum + count, 0),
      stopped: session.stopped,
      warning: session.warning ?? null,
    };
    this.log[(result.stopped ?? result.warning) && !off ? 'warn' : 'info'](result, 'moderation batch ended');
    return result;
  }
}
