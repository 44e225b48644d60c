import { Filter, type Sql } from '#database';

export interface Table<Row> {
  table: string;
  key: keyof Row & string;
  /** Columns that must equal a value. One that is undefined is left out. */
  where?: Partial<Record<keyof Row, unknown>>;
}

export function findListed<Row>(
  sql: Sql,
  { table, key, where }: Table<Row>,
  after: string | undefined,
  limit: number,
): Promise<Row[]> {
  const filter = new Filter().and(`${key} > ?`, after);
  for (const [column, value] of Object.entries(where ?? {})) filter.and(`${column} = ?`, value);
  return sql.query<Row>(
    `SELECT * FROM mouseion.${table} WHERE ${filter.where} ORDER BY ${key} LIMIT ${filter.bind(limit)}`,
    filter.values,
  );
}
