import type pg from 'pg';
import type { DataSource, EntityManager, EntityTarget, ObjectLiteral, Repository } from 'typeorm';
import { isUnavailable, sqlState } from './failures.js';
import { openDataSource, type Schema } from './schema.js';
import type { Store } from './store.js';

const statementNames = new Map<string, string>();
const DEADLOCK = '40P01';

/** Somewhere to run SQL: the pool, or one transaction. Repositories take it as their first argument. */
export abstract class Sql {
  protected abstract client(): pg.Pool | pg.PoolClient;
  protected abstract manager(): EntityManager;

  /** Plans the statement for these values. For cold paths, and where the best plan depends on the values. */
  async query<Row = never>(text: string, values: unknown[] = []): Promise<Row[]> {
    return (await this.client().query(text, values)).rows as Row[];
  }

  /** Parses the statement once per connection. The text must come from a small, fixed set. */
  async prepared<Row = never>(text: string, values: unknown[] = []): Promise<Row[]> {
    let name = statementNames.get(text);
    if (!name) statementNames.set(text, (name = `stoa_${statementNames.size}`));
    // The driver's result lives until a full garbage collection. Rows left in it would be copied there too.
    return (await this.client().query({ name, text, values })).rows.splice(0) as Row[];
  }

  repository<Entity extends ObjectLiteral>(entity: EntityTarget<Entity>): Repository<Entity> {
    return this.manager().getRepository(entity);
  }
}

export class Transaction extends Sql {
  /** The error of each statement that was sent, or undefined where it succeeded. */
  private readonly sent: Promise<unknown>[] = [];

  constructor(
    private readonly connection: pg.PoolClient,
    private readonly entities: EntityManager,
    private readonly callbacks: (() => void)[],
  ) {
    super();
  }

  /**
   * A prepared write that nobody waits for, which spares the transaction a round trip. Later statements run after
   * it, and if it fails the transaction does. Values are plain so that only the server, which then aborts, can refuse it.
   */
  send(text: string, values: (string | number)[]): void {
    this.sent.push(
      this.prepared(text, values).then(
        () => undefined,
        (error: unknown) => error,
      ),
    );
  }

  /** Why a sent statement failed, if one did. Statements after it can only say that the transaction is aborted. */
  async sendFailure(): Promise<unknown> {
    return (await Promise.all(this.sent)).find(Boolean);
  }

  afterCommit(callback: () => void): void {
    this.callbacks.push(callback);
  }

  protected client(): pg.PoolClient {
    return this.connection;
  }

  protected manager(): EntityManager {
    return this.entities;
  }
}

/** One app's view of the store. */
export class Database extends Sql {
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
  async transaction<T>(work: (tx: Transaction) => Promise<T>): Promise<T> {
    for (let attempt = 1; ; attempt++) {
      try {
        return await this.attempt(work);
      } catch (error) {
        if (sqlState(error) !== DEADLOCK || attempt === 3) throw error;
      }
    }
  }

  private async attempt<T>(work: (tx: Transaction) => Promise<T>): Promise<T> {
    this.store.assertFree();
    const runner = this.source.createQueryRunner();
    const connection = (await runner.connect()) as pg.PoolClient;
    const callbacks: (() => void)[] = [];
    const tx = new Transaction(connection, runner.manager, callbacks);
    let result: T;
    try {
      await runner.startTransaction();
      result = await this.store.holding(() => work(tx));
      // PostgreSQL answers COMMIT with ROLLBACK, and no error, if an earlier statement failed.
      const { command } = await connection.query('COMMIT');
      if (command !== 'COMMIT') throw new Error('The transaction was rolled back by an earlier error.');
    } catch (thrown) {
      const error = (await tx.sendFailure()) ?? thrown;
      // A connection in an unknown state must not go back to the pool.
      const discard = (): void => void connection.end().catch(() => {});
      if (isUnavailable(error)) discard();
      else await runner.rollbackTransaction().catch(discard);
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
