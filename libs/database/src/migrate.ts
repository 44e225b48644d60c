import { SetupError } from '#core';
import { openDataSource, type Schema } from './schema.js';
import type { Store } from './store.js';
import { type DataSource, MigrationExecutor, type QueryRunner } from 'typeorm';

/** Refuses a server that Stoa cannot run on. */
export async function checkServer(runner: QueryRunner): Promise<void> {
  const [server] = (await runner.query(
    `SELECT current_setting('server_encoding') AS encoding, current_setting('server_version_num')::int AS version`,
  )) as [{ encoding: string; version: number }];
  if (server.version < 150_000)
    throw new SetupError('Stoa needs PostgreSQL 15 or later. Upgrade the server.');
  if (server.encoding !== 'UTF8') {
    throw new SetupError(`The database's encoding is ${server.encoding}. Create one with ENCODING 'UTF8'.`);
  }
}

/** Replicas that start together, and a restore, take turns here until their transactions end. */
export async function lockMigrations(runner: QueryRunner): Promise<void> {
  await runner.query(`SELECT pg_advisory_xact_lock(hashtext('stoa.migrate'))`);
}

/** How many of the source's migrations have yet to run. Refuses a database made by a newer version. */
export async function pendingMigrations(runner: QueryRunner, source: DataSource): Promise<number> {
  const known = source.migrations.map((migration) => migration.constructor.name);
  const executed = await new MigrationExecutor(source, runner).getExecutedMigrations();
  const unknown = executed.find(({ name }) => !known.includes(name));
  if (unknown) {
    throw new SetupError(
      `A newer version of Stoa made this database (${source.driver.schema} has the migration ${unknown.name}). ` +
        'Run that version, or restore a backup made by this one.',
    );
  }
  return known.length - executed.length;
}

/** Brings the source's schema up to date inside the runner's open transaction. */
export async function migrateWithin(runner: QueryRunner, source: DataSource): Promise<void> {
  await checkServer(runner);
  await lockMigrations(runner);
  if ((await pendingMigrations(runner, source)) === 0) return;
  const schema = source.driver.schema as string;
  if (!(await runner.hasSchema(schema))) await runner.createSchema(schema);
  await new MigrationExecutor(source, runner).executePendingMigrations();
}

export async function migrate(store: Store, schema: Schema): Promise<void> {
  const source = await openDataSource(store.patientPool, schema);
  await source.transaction((manager) => migrateWithin(manager.queryRunner as QueryRunner, source));
  await source.destroy();
}

/** The statements that would make the migrated tables match the entities. None means no drift. */
export async function schemaDrift(store: Store, schema: Schema): Promise<string[]> {
  // TypeORM sends its catalogue queries all at once, which a pool may take and one connection may not.
  const source = await openDataSource(
    { connect: (lend) => lend(undefined, store.patientPool, () => {}) },
    schema,
  );
  const { upQueries } = await source.driver.createSchemaBuilder().log();
  await source.destroy();
  return upQueries.map(({ query }) => query);
}
