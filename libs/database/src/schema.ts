import pg from 'pg';
import { DataSource, type MigrationInterface } from 'typeorm';

/** The PostgreSQL schema that one app owns. */
export interface Schema {
  name: string;
  entities: (new () => object)[];
  migrations: (new () => MigrationInterface)[];
}

type Lend = (
  error: Error | undefined,
  connection: pg.PoolClient | pg.Pool | undefined,
  release: () => void,
) => void;

/** TypeORM on a pool that it shares and must not end. The embedded database allows one pool only. */
export function openDataSource(pool: { connect(lend: Lend): void }, schema: Schema): Promise<DataSource> {
  class SharedPool {
    readonly connect = pool.connect.bind(pool);
    on(): void {}
    end(done: () => void): void {
      done();
    }
  }
  return new DataSource({
    type: 'postgres',
    driver: { defaults: pg.defaults, Pool: SharedPool },
    schema: schema.name,
    entities: schema.entities,
    migrations: schema.migrations,
    installExtensions: false,
  }).initialize();
}
