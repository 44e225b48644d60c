import { APP_NAMES, type Settings } from '#config';
import { Clock, HOUR } from '#core';
import {
  checkServer,
  embeddedFolder,
  FolderInUse,
  openDataSource,
  openStore,
  pendingMigrations,
  schemaDrift,
  type Store,
} from '#database';
import type { AppDefinition } from '#server';
import { isTooOld, REMEDY } from '../../../../agora/src/search/meaning/embedder.js';
import { loadApps } from '../../apps.js';
import {
  canHaveSchema,
  examineServer,
  findLateJobs,
  findPgvector,
  isPrivate,
} from './database.repository.js';
import { type Finding, ok, problem, warning } from './finding.js';
import { existsSync } from 'node:fs';

async function* checkPostgres({ pool }: Store, { poolSize, agora }: Settings): AsyncGenerator<Finding> {
  const { unsafe, limit, used, replica } = await examineServer(pool);
  for (const name of unsafe) {
    yield problem(`PostgreSQL has ${name} off, so a crash can lose acknowledged writes. Turn it on.`);
  }
  if (replica) yield problem('The database is read-only. Point DATABASE_URL at the primary.');
  if (agora.embeddings && isTooOld((await findPgvector(pool)) ?? '0.0.0')) yield problem(REMEDY);
  if (used + poolSize + APP_NAMES.length > limit) {
    yield warning(
      `${used} of PostgreSQL's ${limit} connections are taken, which leaves no room for another instance. ` +
        'Raise max_connections or lower STOA_POOL_SIZE.',
    );
  }
}

async function* checkSchema(store: Store, app: AppDefinition): AsyncGenerator<Finding> {
  const source = await openDataSource(store.pool, app);
  const runner = source.createQueryRunner();
  const pending = await checkServer(runner)
    .then(() => pendingMigrations(runner, source))
    .finally(() => runner.release());
  if (pending > 0) {
    return yield (await canHaveSchema(store.pool, app.name))
      ? ok(`${app.name} has migrations to run (${pending}), and will run them when it starts.`)
      : problem(`The database user cannot create the schema ${app.name}. Make it the database's owner.`);
  }
  const [repair] = await schemaDrift(store, app);
  yield repair
    ? problem(`The tables of ${app.name} were changed by hand. The first repair would be: ${repair}`)
    : ok(`${app.name} is migrated.`);

  const late = await findLateJobs(store.pool, app.name, new Clock().now() - HOUR);
  if (late.length > 0) {
    yield warning(
      `Jobs of ${app.name} are over an hour late (${late.join(', ')}). Check that it is running.`,
    );
  }
}

/** Changes nothing: it neither migrates nor creates a database. */
export async function* checkDatabase(settings: Settings): AsyncGenerator<Finding> {
  if (!settings.databaseUrl) {
    yield warning(
      'The embedded database can lose writes when the power fails. Set DATABASE_URL in production.',
    );
    if (!existsSync(embeddedFolder(settings.dataDir))) return;
  }
  const store = await openStore(settings).catch((error: unknown) => {
    if (!(error instanceof FolderInUse)) throw error;
  });
  if (!store)
    return yield ok('A running server holds the embedded database, so its tables were not examined.');
  try {
    yield ok(`The database answers (${store.description}).`);
    if (store.kind === 'postgres') yield* checkPostgres(store, settings);
    const { access = 'private' } = settings.agora;
    if (access !== 'private' && (await isPrivate(store.pool)))
      yield problem(
        `Agora is private, and will not start with AGORA_ACCESS=${access}. Unset that, or start once with --publish.`,
      );
    for (const app of await loadApps(APP_NAMES)) yield* checkSchema(store, app);
  } finally {
    await store.close();
  }
}
