import { SECOND } from '#core';
import { Database } from '#database';
import { Shares } from '../fairness/shares.js';
import { Jobs } from '../jobs/jobs.js';
import { Metrics } from './metrics.js';
import { Injectable } from '@nestjs/common';

/** What every app reports about its database and its jobs. */
@Injectable()
export class PlatformGauges {
  constructor(metrics: Metrics, db: Database, jobs: Jobs, { unsent }: Shares) {
    const { pool } = db.store;
    // Before the gauges that query, so that a scrape does not count its own connections.
    metrics.gauge({
      name: 'stoa_pool_connections',
      help: "The process's pooled connections.",
      label: 'state',
      read: () => ({ busy: pool.totalCount - pool.idleCount, idle: pool.idleCount }),
    });
    metrics.gauge({
      name: 'stoa_pool_waiting',
      help: 'Queries that wait for a connection.',
      read: () => pool.waitingCount,
    });
    metrics.gauge({
      name: 'stoa_unsent_bytes',
      help: "Bytes of the process's replies and streams that wait for clients to read them.",
      read: () => unsent.total,
    });
    metrics.gauge({
      name: 'stoa_database_up',
      help: 'Whether the database answered this scrape, and takes writes.',
      read: () =>
        db.store.writeCheck.run(db.schema).then(
          () => 1,
          () => 0,
        ),
    });
    metrics.gauge({
      name: 'stoa_job_last_success_timestamp_seconds',
      help: 'When each job last succeeded on any replica; 0 if it never has.',
      label: 'name',
      read: async () =>
        Object.fromEntries(
          (await jobs.states()).map((job) => [job.name, (job.last_success_at ?? 0) / SECOND]),
        ),
    });
    metrics.gauge({
      name: 'stoa_job_interval_seconds',
      help: 'How often each job should run.',
      label: 'name',
      read: () => Object.fromEntries(jobs.registered().map(({ name, every }) => [name, every / SECOND])),
    });
  }
}
