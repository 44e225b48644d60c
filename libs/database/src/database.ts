import { isUnavailable, sqlState } from './failures.js';
import { openDataSource, type Schema } from './schema.js';
import { Sql } from './sql.js';
import type { Store } from './store.js';
import { Transaction } from './transaction.js';
import { Semaphore, type SemaphoreInterface, withTimeout } from 'async-mutex';
import type pg from 'pg';
import type { DataSource, EntityManager } from 'typeorm';

const DEADLOCK = '40P01';
const LANE_WAIT_MS = 3000;

/**
 * The part of the pool that one app's transactions may hold. Writers that queue behind a stalled one then leave
 * connections for reads, for the other apps, and for the `quiet` writes that wait for no shared lock.
 */
const LANES = { ordered: 0.5, quiet: 0.3 };
export type Lane = keyof typeof LANES;

/** One app's view of the store. */
export class Database extends Sql {
  private readonly lanes = new Map<Lane, SemaphoreInterface>();

  constructor(
    readonly store: Store,
    readonly schema: string,
    private readonly source: DataSource,
  ) {
    super();
  }

  static async open(store: Store, schema: Schema): Promise<Database> {
    return new Database(store, schema.name, await openDataSource(store.pool, schema));
  }

  /** Runs `work` again if it loses a deadlock, so its effects outside the database go in `afterCommit`. */
  async transaction<T>(work: (tx: Transaction) => Promise<T>, lane: Lane = 'ordered'): Promise<T> {
    this.store.assertFree();
    for (let attempt = 1; ; attempt++) {
      try {
        return await this.inLane(lane, () => this.attempt(work));
      } catch (error) {
        if (sqlState(error) !== DEADLOCK || attempt === 3) throw error;
      }
    }
  }

  private inLane<T>(name: Lane, work: () => Promise<T>): Promise<T> {
    if (this.store.kind === 'embedded') return work();
    let lane = this.lanes.get(name);
    if (!lane) {
      const places = new Semaphore(Math.max(1, Math.floor(this.store.pool.options.max * LANES[name])));
      const full = Object.assign(new Error('Other writes hold every connection.'), { code: 'ETIMEDOUT' });
      this.lanes.set(name, (lane = withTimeout(places, LANE_WAIT_MS, full)));
    }
    return lane.runExclusive(work);
  }

  private async attempt<T>(work: (tx: Transaction) => Promise<T>): Promise<T> {
    const runner = this.source.createQueryRunner();
    const connection = (await runner.connect()) as pg.PoolClient;
    const callbacks: (() => void)[] = [];
    const tx = new Transaction(connection, runner.manager, callbacks);
    let result: T;
    try {
      // Not TypeORM's own start, which would wait a round trip for the answer.
      tx.send('BEGIN');
      Object.assign(runner, { isTransactionActive: true });
      result = await this.store.holding(() => work(tx));
      // PostgreSQL answers COMMIT with ROLLBACK, and no error, if an earlier statement failed.
      const { command } = await tx.commit();
      if (command !== 'COMMIT') throw new Error('The transaction was rolled back by an earlier error.');
    } catch (thrown) {
      const error = (await tx.sendFailure()) ?? thrown;
      // A connection in an unknown state must not go back to the pool.
      const discard = (): void => void connection.end().catch(() => {});
      if (isUnavailable(error)) discard();
      else await connection.query('ROLLBACK').catch(discard);
      throw error;
    } finally {
      await runner.release();
    }
    for (const callback of callbacks) callback();
    return result;
  }

  protected client(): pg.Pool {
    this.store.assertFree();
    return this.store.pool;
  }

  protected manager(): EntityManager {
    this.store.assertFree();
    return this.source.manager;
  }
}
