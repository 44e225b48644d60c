import type pg from 'pg';
import type { EntityManager, EntityTarget, ObjectLiteral, Repository } from 'typeorm';

const statementNames = new Map<string, string>();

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
