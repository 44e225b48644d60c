import { shape } from '#http';
import { type Cursors, type Page, pageOf, type PageRequest } from '#platform';
import { CappedAt, Doc, IsText } from '#validation';
import { LIMITS } from './limits.js';
import { z } from 'zod';
import { IsInt, IsOptional, Min } from 'class-validator';

export interface List<Item> extends Page<Item> {
  observed_total: number;
}

export class ListQuery implements PageRequest {
  @Doc(`Default ${LIMITS.default_page_size}, at most ${LIMITS.page_size}.`)
  @IsOptional()
  @IsInt()
  @Min(1)
  @CappedAt(LIMITS.page_size)
  limit: number = LIMITS.default_page_size;

  @Doc('The next_cursor of the page before.') @IsOptional() @IsText(600) cursor?: string;
}

export function listShape(item: z.ZodType): z.ZodType {
  const observed_total = z.int().describe('All matches, whatever the cursor.');
  return shape(`${item.meta()?.id}List`, { ...pageOf(item).shape, observed_total });
}

interface NumberedList<Row, Item> {
  scope: string;
  /** The rows numbered below `before`, highest first. */
  fetch(before: number, limit: number, bytes: number): Promise<Row[]>;
  total(): Promise<number>;
  shape(row: Row): Item;
}

/** Pages by `seq`, which is given in commit order, so no row can appear behind a reader's cursor. */
export async function newestFirst<Row extends { seq: number }, Item>(
  cursors: Cursors,
  request: PageRequest,
  list: NumberedList<Row, Item>,
): Promise<List<Item>> {
  const [page, observed_total] = await Promise.all([
    cursors.page(request, {
      scope: list.scope,
      fetch: (after: [number] | null, limit, bytes) =>
        list.fetch(after?.[0] ?? Number.MAX_SAFE_INTEGER, limit, bytes),
      position: (row): [number] => [row.seq],
      shape: list.shape,
    }),
    list.total(),
  ]);
  return Object.assign(page, { observed_total });
}
