import { holdsBytes, PORTABLE_TEXT, sequencesIn, tablesIn } from './catalog.repository.js';
import { damaged, type Entry, type Header, type OpenBackup, type Progress } from './format.js';
import type pg from 'pg';

/** Few, since one row may hold a long mail. */
const BATCH = 200;
/** For a table of bytes, whose rows are pieces of files. */
const BATCH_OF_BYTES = 16;

export async function beginSnapshot(client: pg.PoolClient): Promise<void> {
  await client.query(`BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; ${PORTABLE_TEXT}`);
}

export async function readPortably(client: pg.PoolClient): Promise<void> {
  await client.query(PORTABLE_TEXT);
}

export async function describe(client: pg.PoolClient, names: readonly string[]): Promise<Header['schemas']> {
  const schemas: Header['schemas'] = [];
  for (const name of names) {
    const tables = await tablesIn(client, name);
    if (tables.length === 0) continue;
    // Writers go on, but a migration that rewrote a table would leave it empty in our snapshot.
    await client.query(`LOCK TABLE ${tables.map((table) => table.name).join()} IN ACCESS SHARE MODE`);
    const applied = await client.query<{ name: string }>(`SELECT name FROM ${name}.migrations ORDER BY id`);
    schemas.push({
      name,
      migrations: applied.rows.map((row) => row.name),
      tables: tables.filter((table) => table.name !== `${name}.migrations`),
    });
  }
  return schemas;
}

export async function* records(
  client: pg.PoolClient,
  header: Header,
  progress: Progress,
): AsyncGenerator<Header | Entry> {
  yield header;
  for (const schema of header.schemas) {
    for (const { name } of schema.tables) {
      const batch = (await holdsBytes(client, name)) ? BATCH_OF_BYTES : BATCH;
      await client.query(`DECLARE backup NO SCROLL CURSOR FOR SELECT ROW(t.*)::text AS row FROM ${name} t`);
      for (;;) {
        const { rows } = await client.query<{ row: string }>(`FETCH ${batch} FROM backup`);
        if (rows.length === 0) break;
        yield { table: name, rows: rows.map(({ row }) => row) };
        progress(name, rows.length);
      }
      await client.query('CLOSE backup');
    }
    for (const { name, value } of await sequencesIn(client, schema.name)) yield { sequence: name, value };
  }
}

export async function load(
  client: pg.PoolClient,
  { header, entries }: OpenBackup,
  progress: Progress,
): Promise<void> {
  const columns = new Map(
    header.schemas.flatMap(({ tables }) => tables.map((t) => [t.name, t.columns.join()])),
  );
  // A migration may have seeded rows, and the backup has them too.
  for (const table of columns.keys()) await client.query(`DELETE FROM ${table}`);
  for await (const entry of entries) {
    if ('sequence' in entry) {
      await client.query('SELECT setval($1, $2)', [entry.sequence, entry.value]);
      continue;
    }
    const list = columns.get(entry.table);
    if (!list) throw damaged('it has rows for a table that its header lacks');
    await client.query(
      `INSERT INTO ${entry.table} (${list}) OVERRIDING SYSTEM VALUE SELECT ${list} FROM unnest($1::${entry.table}[])`,
      [entry.rows],
    );
    progress(entry.table, entry.rows.length);
  }
  for (const table of columns.keys()) await client.query(`ANALYZE ${table}`);
}
