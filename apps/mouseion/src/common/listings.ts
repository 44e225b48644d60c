import { Database } from '#database';
import { Cursors, type Page, SoughtQuery } from '#platform';
import { Doc } from '#validation';
import { Injectable } from '@nestjs/common';
import { IsOptional } from 'class-validator';
import { IsId } from './fields.js';
import { findListed, type Table } from './listings.repository.js';

export class ListedQuery extends SoughtQuery {
  @Doc('Only the item with this ID.') @IsOptional() @IsId() id?: string;
}

export interface TableListing<Row, Item> extends Table<Row> {
  shape(row: Row): Item;
}

/** Pages a steward's list by its key. Generated IDs begin with their time, so those come oldest first. */
@Injectable()
export class Listings {
  constructor(
    private readonly db: Database,
    private readonly cursors: Cursors,
  ) {}

  page<Row extends object, Item>(request: ListedQuery, list: TableListing<Row, Item>): Promise<Page<Item>> {
    return this.cursors.page(request, {
      scope: list.table,
      fetch: (after: [string] | null, limit) =>
        findListed(this.db, list, { ...request, after: after?.[0] }, limit),
      position: (row): [string] => [row[list.key] as string],
      shape: list.shape,
    });
  }
}
