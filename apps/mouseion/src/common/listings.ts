import { Database, Filter } from '#database';
import { Cursors, type Page, type PageRequest } from '#platform';
import { Injectable } from '@nestjs/common';

export interface TableListing<Row, Item> {
  table: string;
  key: keyof Row & string;
  /** Columns that must equal a value. One that is undefined is left out. */
  where?: Partial<Record<keyof Row, unknown>>;
  shape(row: Row): Item;
}

/** Pages a steward's list by its key. Generated IDs begin with their time, so those come oldest first. */
@Injectable()
export class Listings {
  constructor(
    private readonly db: Database,
    private readonly cursors: Cursors,
  ) {}

  page<Row, Item>(request: PageRequest, list: TableListing<Row, Item>): Promise<Page<Item>> {
    return this.cursors.page(request, {
      scope: list.table,
      fetch: (after: [string] | null, limit) => {
        const filter = new Filter().and(`${list.key} > ?`, after?.[0]);
        for (const [column, value] of Object.entries(list.where ?? {})) filter.and(`${column} = ?`, value);
        return this.db.query<Row>(
          `SELECT * FROM mouseion.${list.table} WHERE ${filter.where}
           ORDER BY ${list.key} LIMIT ${filter.bind(limit)}`,
          filter.values,
        );
      },
      position: (row): [string] => [row[list.key] as string],
      shape: list.shape,
    });
  }
}
