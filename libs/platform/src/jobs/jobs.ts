import { Clock, Log, MINUTE, SECOND } from '#core';
import { Database } from '#database';
import { Site } from '#http';
import type { JobState } from './job.entity.js';
import { addJobs, dropJob, findJobs, leaseJob, updateHeldJob } from './jobs.repository.js';
import { type BeforeApplicationShutdown, Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { Interval } from '@nestjs/schedule';
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';

/** Work done on a schedule by one replica at a time. It must be safe to repeat after a crash. */
export interface Job<Result = unknown> {
  name: string;
  /** Milliseconds. */
  every: number;
  /** How long the job waits for a replica that has died in it. Default: 30 seconds. */
  lease?: number;
  run(stopping: AbortSignal): Promise<Result>;
}

export const JOB_TICK = 'jobs';
const LEASE = 30 * SECOND;
/** A job that no replica has run for this long is of a setting that has since changed. */
const ABANDONED = 30 * MINUTE;

@Injectable()
export class Jobs implements OnApplicationBootstrap, BeforeApplicationShutdown {
  private readonly jobs = new Map<string, Job>();
  private readonly running = new Set<Promise<unknown>>();

  constructor(
    private readonly db: Database,
    private readonly clock: Clock,
    private readonly site: Site,
    private readonly log: Log,
  ) {}

  /** Call it from a provider's constructor. */
  register<Result>(job: Job<Result>): Job<Result> {
    this.jobs.set(job.name, job);
    return job;
  }

  onApplicationBootstrap(): Promise<void> {
    return this.schedule(this.registered());
  }

  async beforeApplicationShutdown(): Promise<void> {
    await Promise.allSettled(this.running);
  }

  registered(): Job[] {
    return [...this.jobs.values()];
  }

  states(): Promise<JobState[]> {
    return findJobs(this.db);
  }

  /** The schedule lives in the database, so a tick missed while the server was down is due at once. */
  @Interval(JOB_TICK, 2 * SECOND)
  async runDue(): Promise<void> {
    if (this.site.stopping.aborted) return;
    const states = await this.states().catch((): JobState[] => []);
    // Another replica, with other settings, may have dropped one.
    const missing = this.registered().filter((job) => !states.some(({ name }) => name === job.name));
    if (states.length > 0 && missing.length > 0) await this.schedule(missing).catch(() => {});
    const due = states.filter(({ due_at }) => due_at <= this.clock.now());
    await Promise.all(
      due.map(async ({ name, due_at }) => {
        const job = this.jobs.get(name);
        try {
          if (!job && due_at < this.clock.now() - ABANDONED) await dropJob(this.db, name, this.clock.now());
          const holder = job && (await this.claim(job, true));
          if (holder) await this.perform(job, holder, true);
        } catch (err) {
          this.log.error({ job: name, err }, 'job failed');
        }
      }),
    );
  }

  /** Waits for a run under way on any replica, then runs the job. Its schedule stays as it was. */
  async runNow<Result>(job: Job<Result>): Promise<Result> {
    for (;;) {
      const holder = await this.claim(job, false);
      if (holder) return this.perform(job, holder, false);
      await sleep(100, null, { signal: this.site.stopping });
    }
  }

  private schedule(jobs: Job[]): Promise<void> {
    return addJobs(
      this.db,
      jobs.map(({ name, every }) => ({ name, due_at: this.clock.now() + every })),
    );
  }

  private async claim(job: Job, onlyIfDue: boolean): Promise<string | undefined> {
    const now = this.clock.now();
    const lease = { name: job.name, holder: randomUUID(), lease_until: now + (job.lease ?? LEASE) };
    return (await leaseJob(this.db, lease, now, onlyIfDue)) ? lease.holder : undefined;
  }

  private perform<Result>(job: Job<Result>, holder: string, scheduled: boolean): Promise<Result> {
    const run = this.underLease(job, holder, scheduled).finally(() => this.running.delete(run));
    this.running.add(run);
    return run;
  }

  private async underLease<Result>(job: Job<Result>, holder: string, scheduled: boolean): Promise<Result> {
    const update = (changes: Partial<JobState>): Promise<unknown> =>
      updateHeldJob(this.db, job.name, holder, changes);
    const { lease = LEASE } = job;
    const renew = (): void => void update({ lease_until: this.clock.now() + lease }).catch(() => {});
    const renewal = setInterval(renew, lease / 3);
    const started = this.clock.now();
    // A run that fails or is cut short by a shutdown is tried again soon.
    let outcome: Partial<JobState> = scheduled ? { due_at: started + Math.min(job.every, MINUTE) } : {};
    try {
      const result = await job.run(this.site.stopping);
      if (!this.site.stopping.aborted) {
        outcome = { last_success_at: this.clock.now(), ...(scheduled && { due_at: started + job.every }) };
      }
      return result;
    } finally {
      clearInterval(renewal);
      await update({ ...outcome, holder: null, lease_until: 0 });
    }
  }
}
