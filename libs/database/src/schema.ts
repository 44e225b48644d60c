import pg from 'pg';
import { DataSource, type MigrationInterface } from 'typeorm';

/** The PostgreSQL schema that one app owns. */
export interface Schema {
  name: string;
  entities: (new () => object)[];
  migrations: (new () => MigrationInterface)[];
}

/** TypeORM on a pool that it shares and must not end. The embedded database allows one pool only. */
export function openDataSource(pool: pg.Pool, schema: Schema): Promise<DataSource> {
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
