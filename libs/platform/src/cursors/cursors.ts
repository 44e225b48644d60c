import { Refusal } from '#core';
import { wasCut, wasWhole } from '#database';
import { ASKER } from '#http';
import { mapInSlices } from '../fairness/slices.js';
import { Shares } from '../fairness/shares.js';
import { KeyedHash } from '../keys.js';
import { networkOf } from '../rates/sources.js';
import { fitting, LIGHT_BYTES, PAGE_BYTES } from './budget.js';
import type { OpenPage, Page, PageRequest } from './page.js';
import { Injectable } from '@nestjs/common';

export type Position = (string | number)[];

/** How to page one list by keyset. */
export interface Listing<Row extends object, Key extends Position, Item> {
  /** Names the list and its order. A cursor from another scope is refused. */
  scope: string;
  /** Where rows can be large, it passes `bytes` to `withinBytes`. It may be called twice for one page. */
  fetch(after: Key | null, limit: number, bytes: number): Promise<Row[]>;
  position(row: Row): Key;
  shape(row: Row): Item;
}

/** Opaque positions in a list. They are signed, so what comes back has the types that went out. */
@Injectable()
export class Cursors {
  constructor(
    private readonly hash: KeyedHash,
    private readonly shares: Shares,
  ) {}

  encode(scope: string, position: Position): string {
    const payload = Buffer.from(JSON.stringify(position)).toString('base64url');
    return this.sign(scope, payload) + payload;
  }

  decode<Key extends Position>(scope: string, cursor: string): Key {
    const payload = cursor.slice(22);
    if (cursor.slice(0, 22) !== this.sign(scope, payload)) {
      throw new Refusal(
        400,
        'invalid_cursor',
        'cursor is not one that this list gave out. Pass it back unchanged, or leave it out to start again.',
        { field: 'cursor' },
      );
    }
    return JSON.parse(Buffer.from(payload, 'base64url').toString()) as Key;
  }

  /** A page ends at its limit, or early with a cursor once it is past PAGE_BYTES. */
  async page<Row extends object, Key extends Position, Item>(
    request: PageRequest,
    list: Listing<Row, Key, Item>,
  ): Promise<Page<Item>> {
    const { items, last, more } = await this.read(request, list);
    return { items, next_cursor: last && more ? this.encode(list.scope, list.position(last)) : null };
  }

  /** A page of a list that grows at its end, with a cursor to poll from even when the page is the last. */
  async follow<Row extends object, Item>(
    request: PageRequest,
    list: Listing<Row, [number], Item>,
  ): Promise<OpenPage<Item>> {
    const { items, last, more } = await this.read(request, list);
    const resume_cursor = last
      ? this.encode(list.scope, list.position(last))
      : (request.cursor ?? this.encode(list.scope, [0]));
    return { items, next_cursor: more ? resume_cursor : null, resume_cursor };
  }

  private async read<Row extends object, Key extends Position, Item>(
    { cursor, limit, [ASKER]: asker }: PageRequest,
    list: Listing<Row, Key, Item>,
  ): Promise<{ items: Item[]; last: Row | undefined; more: boolean }> {
    const after = cursor === undefined ? null : this.decode<Key>(list.scope, cursor);
    let rows = await list.fetch(after, limit + 1, LIGHT_BYTES);
    const shapeRows = (): Promise<Item[]> => mapInSlices(rows.slice(0, limit), (row) => list.shape(row));
    const readInBulk = (): Promise<Item[]> => {
      // Read again from the start, so that a request holds nothing while it waits.
      rows.length = 0;
      return this.shares.bulkReads.take(asker ? networkOf(asker) : list.scope, async () => {
        if (asker?.socket.destroyed)
          throw new Refusal(408, 'request_timeout', 'The client has left. Ask again.');
        rows = await list.fetch(after, limit + 1, PAGE_BYTES);
        return shapeRows();
      });
    };
    const isLight = wasWhole(rows);
    const items = await (wasCut(rows) && rows.length <= limit ? readInBulk() : shapeRows());
    if (!isLight) items.length = fitting(items);
    return { items, last: rows[items.length - 1], more: rows.length > items.length || wasCut(rows) };
  }

  private sign(scope: string, payload: string): string {
    return this.hash.of(`cursor ${scope}`, payload);
  }
}
