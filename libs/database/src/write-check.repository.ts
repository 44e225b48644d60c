import type pg from 'pg';
import { sqlState } from './failures.js';

const DISK_FULL = '53100';

/** Finds out whether the database would take a write, without changing it. */
export class WriteCheck {
  private diskWasFull = false;

  constructor(private readonly pool: pg.Pool) {
    // PostgreSQL cannot be asked for its free space, and rows that fit a page are written to the last.
    pool.on('connect', (client) =>
      client.connection.on('errorMessage', (error) => (this.diskWasFull ||= sqlState(error) === DISK_FULL)),
    );
  }

  /** Throws what a write to the schema would. */
  async run(schema: string): Promise<void> {
    await this.pool.query(`UPDATE ${schema}.migrations SET id = id WHERE false`);
    if (!this.diskWasFull) return;
    // About a megabyte, which is given back at once. If it fails, the pool drops the connection.
    await this.pool.query(
      `BEGIN; CREATE TABLE ${schema}.free_space AS SELECT generate_series(1, 30000); ROLLBACK`,
    );
    this.diskWasFull = false;
  }
}
