import type { Asked } from '#http';
import { CappedAt, Doc, IsText } from '#validation';
import { applyDecorators } from '@nestjs/common';
import { Transform } from 'class-transformer';
import { IsInt, IsOptional, Min } from 'class-validator';
import { z } from 'zod';

export interface Page<Item> {
  items: Item[];
  next_cursor: string | null;
}

export interface OpenPage<Item> extends Page<Item> {
  resume_cursor: string;
}

export interface PageRequest extends Asked {
  limit: number;
  cursor?: string;
}

export class PageQuery implements PageRequest {
  @Doc('Default 50, at most 200.') @IsOptional() @IsInt() @Min(1) @CappedAt(200) limit: number = 50;

  @Doc('The next_cursor of the page before.') @IsOptional() @IsText(600) cursor?: string;
}

/** What an operator looks for in a list. A name may come as the pages print it, after `#`, `@` or `c/`. */
export const IsSought = (): PropertyDecorator =>
  applyDecorators(
    Doc('Any part of a name, an ID or a text, in any letter case.'),
    IsOptional(),
    Transform(({ value }: { value: unknown }) =>
      typeof value === 'string' ? value.trim().replace(/^([#@]|c\/)/, '') : value,
    ),
    IsText(200, { allowBlank: true }),
  );

export class SoughtQuery extends PageQuery {
  @IsSought() q?: string;
}

export function pageOf<Item extends z.ZodType>(
  item: Item,
): z.ZodObject<{ items: z.ZodArray<Item>; next_cursor: z.ZodNullable<z.ZodString> }> {
  return named(item, 'Page', z.object({ items: z.array(item), next_cursor: z.string().nullable() }));
}

export function openPageOf(item: z.ZodType): z.ZodType {
  return named(item, 'OpenPage', pageOf(item).extend({ resume_cursor: z.string() }));
}

/** A page of `Task` is `TaskPage`. */
function named<Shape extends z.ZodType>(item: z.ZodType, suffix: string, page: Shape): Shape {
  const id = item.meta()?.id;
  return id ? page.meta({ id: id + suffix }) : page;
}
