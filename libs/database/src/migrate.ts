import { SetupError } from '#errors';
import { MigrationExecutor, type QueryRunner } from 'typeorm';
import { openDataSource, type Schema } from './schema.js';
import type { Store } from './store.js';

async function checkServer(runner: QueryRunner): Promise<void> {
  const [server] = (await runner.query(
    `SELECT current_setting('server_encoding') AS encoding, current_setting('server_version_num')::int AS version`,
  )) as [{ encoding: string; version: number }];
  if (server.version < 150_000)
    throw new SetupError('Stoa needs PostgreSQL 15 or later. Upgrade the server.');
  if (server.encoding !== 'UTF8') {
    throw new SetupError(`The database's encoding is ${server.encoding}. Create one with ENCODING 'UTF8'.`);
  }
}

/** Brings one schema up to date inside the runner's open transaction. */
export async function migrateWithin(runner: QueryRunner, schema: Schema): Promise<void> {
  await checkServer(runner);
  // Replicas that start together take turns here.
  await runner.query(`SELECT pg_advisory_xact_lock(hashtext('stoa.migrate'))`);
  if (!(await runner.hasSchema(schema.name))) await runner.createSchema(schema.name);

  const executor = new MigrationExecutor(runner.dataSource, runner);
  const known = new Set(schema.migrations.map(({ name }) => name));
  const unknown = (await executor.getExecutedMigrations()).find(({ name }) => !known.has(name));
  if (unknown) {
    throw new SetupError(
      `A newer version of Stoa made this database (${schema.name} has the migration ${unknown.name}). ` +
        'Run that version, or restore a backup made by this one.',
    );
  }
  await executor.executePendingMigrations();
}

export async function migrate(store: Store, schema: Schema): Promise<void> {
  const source = await openDataSource(store.patientPool, schema);
  await source.transaction((manager) => migrateWithin(manager.queryRunner as QueryRunner, schema));
  await source.destroy();
}

/** The statements that would make the migrated tables match the entities. None means no drift. */
export async function schemaDrift(store: Store, schema: Schema): Promise<string[]> {
  const source = await openDataSource(store.patientPool, schema);
  const { upQueries } = await source.driver.createSchemaBuilder().log();
  await source.destroy();
  return upQueries.map(({ query }) => query);
}
