import { VERSION } from '#config';
import { iso, SetupError } from '#core';
import type { Store } from '#database';
import { PORTABLE_TEXT, sequencesIn, tablesIn } from './catalog.js';
import { encode, type Entry, FORMAT, type Header, type Progress } from './format.js';
import type { Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import type pg from 'pg';

/** Few, since one row may hold a long mail. */
const BATCH = 200;

export interface BackupRequest {
  /** Those that the database lacks are passed over, since each app may have a database of its own. */
  schemas: readonly string[];
  now: number;
  progress: Progress;
}

async function describe(client: pg.PoolClient, names: readonly string[]): Promise<Header['schemas']> {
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

async function* records(
  client: pg.PoolClient,
  header: Header,
  progress: Progress,
): AsyncGenerator<Header | Entry> {
  yield header;
  for (const schema of header.schemas) {
    for (const { name } of schema.tables) {
      await client.query(`DECLARE backup NO SCROLL CURSOR FOR SELECT ROW(t.*)::text AS row FROM ${name} t`);
      for (;;) {
        const { rows } = await client.query<{ row: string }>(`FETCH ${BATCH} FROM backup`);
        if (rows.length === 0) break;
        yield { table: name, rows: rows.map(({ row }) => row) };
        progress(name, rows.length);
      }
      await client.query('CLOSE backup');
    }
    for (const { name, value } of await sequencesIn(client, schema.name)) yield { sequence: name, value };
  }
}

/** Streams one consistent snapshot of the schemas, while others go on writing. */
export async function backUp(store: Store, output: Writable, request: BackupRequest): Promise<Header> {
  const client = await store.patientPool.connect();
  try {
    await client.query(`BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; ${PORTABLE_TEXT}`);
    const schemas = await describe(client, request.schemas);
    if (schemas.length === 0) {
      throw new SetupError(
        `The database (${store.description}) holds no Stoa data. Use the settings of stoa up.`,
      );
    }
    const header: Header = { format: FORMAT, stoa: VERSION, taken_at: iso(request.now), schemas };
    await pipeline(encode(records(client, header, request.progress)), createGzip(), output);
    return header;
  } finally {
    // Closing the connection also ends its transaction.
    client.release(true);
  }
}
