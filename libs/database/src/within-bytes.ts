/** A row of a query that went through `withinBytes`. */
export interface Metered {
  /** 1 on the row that took the result past its bytes, after which there may be more. */
  cut?: number | null;
  bytes_so_far?: number;
}

/**
 * Ends an ordered query with the row that takes it past `bytes`. `size` is a row's bytes, over the columns of `m`.
 * The count can only rise, so PostgreSQL stops there and does not read the rest.
 */
export function withinBytes(query: string, size: string, bytes: string): string {
  return `SELECT * FROM (
    SELECT *, count(*) FILTER (WHERE bytes_so_far > ${bytes}) OVER (ROWS UNBOUNDED PRECEDING) AS cut FROM (
      SELECT *, sum(${size}) OVER (ROWS UNBOUNDED PRECEDING) AS bytes_so_far FROM (${query}) m) summed) counted
    WHERE cut <= 1`;
}

/** The size of some columns of `m`, of any type, for `withinBytes`. */
export const bytesOf = (...columns: string[]): string =>
  columns.map((column) => `coalesce(octet_length(m.${column}::text), 0)`).join(' + ');

const meterOf = (rows: readonly object[]): Metered => rows.at(-1) ?? {};

export const wasCut = (rows: readonly object[]): boolean => Boolean(meterOf(rows).cut);

export const bytesRead = (rows: readonly object[]): number => meterOf(rows).bytes_so_far ?? 0;

/** Whether the rows were metered, and kept within their bytes. */
export const wasWhole = (rows: readonly object[]): boolean =>
  meterOf(rows).cut !== undefined && !wasCut(rows);
