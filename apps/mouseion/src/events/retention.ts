import { HOUR, MINUTE } from '#core';
import { Database } from '#database';
import { Jobs } from '#platform';
import { Limits } from '../common/limits.js';
import { purgeEvents } from '../log/log.repository.js';
import { Injectable } from '@nestjs/common';

const CHUNK = 1000;

/** Deletes what reads no longer serve. Send records stay, so an old key still gives its receipt. */
@Injectable()
export class Retention {
  constructor(db: Database, limits: Limits, jobs: Jobs) {
    jobs.register({
      name: 'purge-events',
      every: HOUR,
      async run(stopping) {
        // A minute behind, so that nothing vanishes from under a read that is on its way.
        const before = limits.retainedSince() - MINUTE;
        let purged = CHUNK;
        while (purged === CHUNK && !stopping.aborted) {
          purged = await db.transaction((tx) => purgeEvents(tx, before, CHUNK));
        }
      },
    });
  }
}
