import { Refusal } from '#core';
import { KeyedHash } from '../keys.js';
import type { OpenPage, Page, PageRequest } from './page.js';
import { Injectable } from '@nestjs/common';

export type Position = (string | number)[];

/** How to page one list by keyset. */
export interface Listing<Row, Key extends Position, Item> {
  /** Names the list and its order. A cursor from another scope is refused. */
  scope: string;
  fetch(after: Key | null, limit: number): Promise<Row[]>;
  position(row: Row): Key;
  shape(row: Row): Item;
}

/** Opaque positions in a list. They are signed, so what comes back has the types that went out. */
@Injectable()
export class Cursors {
  constructor(private readonly hash: KeyedHash) {}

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

  async page<Row, Key extends Position, Item>(
    request: PageRequest,
    list: Listing<Row, Key, Item>,
  ): Promise<Page<Item>> {
    const after = request.cursor === undefined ? null : this.decode<Key>(list.scope, request.cursor);
    const rows = await list.fetch(after, request.limit + 1);
    const last = rows.length > request.limit ? rows[request.limit - 1] : undefined;
    return {
      items: rows.slice(0, request.limit).map((row) => list.shape(row)),
      next_cursor: last === undefined ? null : this.encode(list.scope, list.position(last)),
    };
  }

  /** A page of a list that grows at its end, with a cursor to poll from even when the page is the last. */
  async follow<Row, Item>(request: PageRequest, list: Listing<Row, [number], Item>): Promise<OpenPage<Item>> {
    let last: Row | undefined;
    const page = await this.page(request, { ...list, shape: (row: Row) => list.shape((last = row)) });
    const resume_cursor =
      page.next_cursor ??
      (last === undefined
        ? (request.cursor ?? this.encode(list.scope, [0]))
        : this.encode(list.scope, list.position(last)));
    return { ...page, resume_cursor };
  }

  private sign(scope: string, payload: string): string {
    return this.hash.of(`cursor ${scope}`, payload);
  }
}
