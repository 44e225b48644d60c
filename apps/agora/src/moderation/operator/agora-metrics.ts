import { Clock, SECOND } from '#core';
import { Metrics } from '#platform';
import { Seats } from '../../common/seats.js';
import type { Backlog } from '../cases/review.repository.js';
import { ReviewService } from '../cases/review.service.js';
import { Injectable } from '@nestjs/common';

@Injectable()
export class AgoraMetrics {
  constructor(metrics: Metrics, seats: Seats, review: ReviewService, clock: Clock) {
    // The two gauges of one scrape share a query.
    let reading: Promise<Backlog[]> | undefined;
    const byPurpose = (figure: (backlog: Backlog) => number) => async () => {
      reading ??= review.backlog().finally(() => (reading = undefined));
      return Object.fromEntries((await reading).map((backlog) => [backlog.purpose, figure(backlog)]));
    };

    metrics.gauge({
      name: 'stoa_open_streams',
      help: 'Streams open on this instance.',
      read: () => seats.count('streams'),
    });
    metrics.gauge({
      name: 'stoa_open_long_polls',
      help: 'Long polls waiting on this instance.',
      read: () => seats.count('long polls'),
    });
    metrics.gauge({
      name: 'stoa_moderation_backlog',
      help: 'Items that wait for a verdict.',
      label: 'purpose',
      read: byPurpose(({ count }) => count),
    });
    metrics.gauge({
      name: 'stoa_moderation_escalated',
      help: 'Appeals and hidden posts that no judge may decide, and that wait for an operator.',
      read: () => review.escalated(),
    });
    metrics.gauge({
      name: 'stoa_moderation_backlog_age_seconds',
      help: 'How long the oldest of them has waited.',
      label: 'purpose',
      read: byPurpose(({ oldest }) => (oldest === null ? 0 : (clock.now() - oldest) / SECOND)),
    });
  }
}
