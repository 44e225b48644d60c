import { Clock, SECOND } from '#core';
import { Database } from '#database';
import { Metrics } from '#platform';
import { House } from '../access/house.js';
import { countBacklog, findOldestOwed } from './queue.repository.js';
import { countByState } from './webhooks.repository.js';
import { Injectable } from '@nestjs/common';

@Injectable()
export class WebhookMetrics {
  constructor(db: Database, clock: Clock, house: House, metrics: Metrics) {
    metrics.gauge({
      name: 'stoa_webhooks',
      help: 'Webhooks that are healthy, failing or disabled.',
      label: 'state',
      read: () => countByState(db),
    });
    metrics.gauge({
      name: 'stoa_webhook_backlog',
      help: 'Deliveries owed to enabled webhooks, counted to about 2,000 for each.',
      read: () => countBacklog(db, house.rules.mode),
    });
    metrics.gauge({
      name: 'stoa_webhook_backlog_age_seconds',
      help: 'The age of the oldest of those.',
      async read() {
        const oldest = house.rules.webhooks ? await findOldestOwed(db) : null;
        return Math.max(0, clock.now() - (oldest ?? Infinity)) / SECOND;
      },
    });
  }
}
