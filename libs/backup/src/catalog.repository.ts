import type pg from 'pg';

export interface Table {
  /** Qualified and quoted for SQL, as are the columns. */
  name: string;
  /** Those that can be inserted into. */
  columns: string[];
}

type Client = Pick<pg.ClientBase, 'query'>;

/** Rows travel in PostgreSQL's text form, which these settings make the same on every server. */
export const PORTABLE_TEXT = `
  SET LOCAL DateStyle = 'ISO'; SET LOCAL IntervalStyle = 'postgres'; SET LOCAL extra_float_digits = 3;
  SET LOCAL statement_timeout = 0; SET LOCAL idle_in_transaction_session_timeout = 0`;

/** Asked of the database rather than of the entities, so that no table can be forgotten. */
export async function tablesIn(client: Client, schema: string): Promise<Table[]> {
  const { rows } = await client.query<Table>(
    `SELECT format('%I.%I', n.nspname, c.relname) AS name,
       array(SELECT quote_ident(attname) FROM pg_attribute
             WHERE attrelid = c.oid AND attnum > 0 AND NOT attisdropped AND attgenerated = '' ORDER BY attnum) AS columns
     FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
     WHERE n.nspname = $1 AND c.relkind IN ('r', 'p') AND NOT c.relispartition ORDER BY c.relname`,
    [schema],
  );
  return rows;
}

export async function holdsBytes(client: Client, table: string): Promise<boolean> {
  const text = `SELECT FROM pg_attribute WHERE attrelid = $1::regclass AND atttypid = 'bytea'::regtype`;
  return (await client.query(text, [table])).rows.length > 0;
}

/** Each sequence that has been used, and the last number that it gave. */
export async function sequencesIn(
  client: Client,
  schema: string,
): Promise<{ name: string; value: string }[]> {
  const { rows } = await client.query<{ name: string; value: string }>(
    `SELECT format('%I.%I', schemaname, sequencename) AS name, last_value::text AS value
     FROM pg_sequences WHERE schemaname = $1 AND last_value IS NOT NULL ORDER BY sequencename`,
    [schema],
  );
  return rows;
}

/** Lets `load` insert rows in any order. Putting the keys back checks every reference. */
export async function withoutForeignKeys(
  client: Client,
  schemas: string[],
  load: () => Promise<void>,
): Promise<void> {
  const { rows } = await client.query<{ drop: string; add: string }>(
    `SELECT format('ALTER TABLE %s DROP CONSTRAINT %I', conrelid::regclass, conname) AS drop,
       format('ALTER TABLE %s ADD CONSTRAINT %I %s', conrelid::regclass, conname, pg_get_constraintdef(oid)) AS add
     FROM pg_constraint WHERE contype = 'f' AND conparentid = 0 AND connamespace::regnamespace::text = ANY($1)`,
    [schemas],
  );
  for (const { drop } of rows) await client.query(drop);
  await load();
  for (const { add } of rows) await client.query(add);
}
