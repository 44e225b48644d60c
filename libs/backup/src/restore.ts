import { SetupError } from '#core';
import {
  lockMigrations,
  migrateWithin,
  openDataSource,
  type Schema,
  type Sql,
  sqlState,
  type Store,
  Transaction,
} from '#database';
import { tablesIn, withoutForeignKeys } from './catalog.repository.js';
import { damaged, type Header, type OpenBackup, type Progress } from './format.js';
import { load, readPortably } from './rows.repository.js';
import { isDeepStrictEqual } from 'node:util';
import type pg from 'pg';
import type { DataSource, QueryRunner } from 'typeorm';

export interface RestoreRequest {
  schemas: Schema[];
  progress: Progress;
  /** Runs last, on the current tables, in the same transaction. */
  finish(sql: Sql): Promise<void>;
}

/** One schema, with its migrations as they stood at the backup and as they stand now. */
interface Plan {
  saved: Header['schemas'][number];
  earlier: DataSource;
  current: DataSource;
}

async function plan(store: Store, header: Header, schemas: Schema[]): Promise<Plan[]> {
  const plans: Plan[] = [];
  for (const saved of header.schemas) {
    const schema = schemas.find(({ name }) => name === saved.name);
    const migrations = schema?.migrations.filter(({ name }) => saved.migrations.includes(name));
    if (!schema || migrations?.length !== saved.migrations.length) {
      throw new SetupError(
        `A newer version of Stoa (${header.stoa}) made this backup. Restore it with that version.`,
      );
    }
    const earlier = await openDataSource(store.patientPool, { ...schema, migrations });
    plans.push({ saved, earlier, current: await openDataSource(store.patientPool, schema) });
  }
  return plans;
}

async function createTables(
  runner: QueryRunner,
  client: pg.PoolClient,
  { saved, earlier }: Plan,
): Promise<void> {
  // Even a server with no posts has made keys, which it holds in memory and a restore would replace.
  if ((await tablesIn(client, saved.name)).length > 0) {
    throw new SetupError(
      `This database has been used by ${saved.name}, so nothing was restored. ` +
        'Set DATABASE_URL or STOA_DATA_DIR to a new one, and restore before starting the server.',
    );
  }
  await migrateWithin(runner, earlier);
  const tables = (await tablesIn(client, saved.name)).filter(
    ({ name }) => name !== `${saved.name}.migrations`,
  );
  // This also makes the file's names safe to put into SQL.
  if (!isDeepStrictEqual(tables, saved.tables)) {
    throw damaged(`its ${saved.name} tables are not those that its migrations make`);
  }
}

/** Damage can reach the database before the checksum is read, as bad data, a broken constraint or a strange name. */
function blameFile(error: unknown): never {
  throw /^(22|23|42P01)/.test(sqlState(error) ?? '') ? damaged('the database refuses its rows') : error;
}

/** Fills an unused database from a backup and brings it up to date, all in one transaction. */
export async function restore(store: Store, backup: OpenBackup, request: RestoreRequest): Promise<void> {
  const plans = await plan(store, backup.header, request.schemas);
  if (!plans[0]) throw damaged('it holds no app');
  await plans[0].current.transaction(async (manager) => {
    const runner = manager.queryRunner as QueryRunner;
    const client = (await runner.connect()) as pg.PoolClient;
    await readPortably(client);
    await lockMigrations(runner);
    for (const each of plans) await createTables(runner, client, each);
    const names = plans.map(({ saved }) => saved.name);
    await withoutForeignKeys(client, names, () => load(client, backup, request.progress)).catch(blameFile);
    for (const { current } of plans) await migrateWithin(runner, current);
    await request.finish(new Transaction(client, manager, []));
  });
}
