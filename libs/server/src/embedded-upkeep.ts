import { MINUTE } from '#core';
import { Database } from '#database';
import { Jobs } from '#platform';
import { Injectable } from '@nestjs/common';

/** The embedded database has no autovacuum, so without this its plans go stale and its counters bloat. */
@Injectable()
export class EmbeddedUpkeep {
  constructor(db: Database, jobs: Jobs) {
    if (db.store.kind !== 'embedded') return;
    jobs.register({
      name: 'vacuum',
      every: 15 * MINUTE,
      async run() {
        const tables = await db.query<{ name: string }>(
          `SELECT format('%I.%I', schemaname, tablename) AS name FROM pg_tables WHERE schemaname = $1`,
          [db.schema],
        );
        // One table at a time, since a statement blocks the whole process.
        for (const { name } of tables) await db.query(`VACUUM (ANALYZE) ${name}`);
      },
    });
  }
}
