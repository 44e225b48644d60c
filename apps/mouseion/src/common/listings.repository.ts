import { Filter, type Sql } from '#database';

/** SQL for the name of the Fellow with this ID. */
export const nameOf = (id: string): string =>
  `(SELECT display_name FROM mouseion.fellows WHERE fellow_id = ${id})`;

export interface Table<Row> {
  /** Its rows are called `t`. */
  table: string;
  key: keyof Row & string;
  /** SQL for fields that the table itself lacks. */
  beside?: Record<string, string>;
  /** What `q` looks in, besides the key. */
  sought: string[];
  /** Columns that must equal a value. One that is undefined is left out. */
  where?: Partial<Record<keyof Row, unknown>>;
}

export function findListed<Row>(
  sql: Sql,
  { table, key, beside = {}, sought, where }: Table<Row>,
  { id, q, after }: { id?: string; q?: string; after?: string },
  limit: number,
): Promise<Row[]> {
  const filter = new Filter()
    .and(`${key} > ?`, after)
    .and(`${key} = ?`, id)
    .holding(q, key, ...sought);
  for (const [column, value] of Object.entries(where ?? {})) filter.and(`${column} = ?`, value);
  const columns = ['t.*', ...Object.entries(beside).map(([name, expression]) => `${expression} AS ${name}`)];
  return sql.query<Row>(
    `SELECT * FROM (SELECT ${columns.join()} FROM mouseion.${table} t) listed
     WHERE ${filter.where} ORDER BY ${key} LIMIT ${filter.bind(limit)}`,
    filter.values,
  );
}
