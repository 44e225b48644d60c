import { MINUTE } from '#core';
import { Database } from '#database';
import { Jobs } from '#platform';
import { vacuum } from './upkeep.repository.js';
import { Injectable } from '@nestjs/common';

/** The embedded database has no autovacuum, so without this its plans go stale and its counters bloat. */
@Injectable()
export class EmbeddedUpkeep {
  constructor(db: Database, jobs: Jobs) {
    if (db.store.kind !== 'embedded') return;
    jobs.register({ name: 'vacuum', every: 15 * MINUTE, run: () => vacuum(db) });
  }
}
