import { integer, OptionalField, text } from '#validation';
import { z } from 'zod';

export interface Page<Item> {
  items: Item[];
  next_cursor: string | null;
}

export interface OpenPage<Item> extends Page<Item> {
  resume_cursor: string;
}

export interface PageRequest {
  limit: number;
  cursor?: string;
}

export class PageQuery implements PageRequest {
  @OptionalField(integer({ min: 1, max: 200, clamp: true }), { description: 'Default 50, at most 200.' })
  limit: number = 50;

  @OptionalField(text({ max: 600 }), { description: 'The next_cursor of the page before.' })
  cursor?: string;
}

export function pageOf<Item extends z.ZodType>(
  item: Item,
): z.ZodObject<{ items: z.ZodArray<Item>; next_cursor: z.ZodNullable<z.ZodString> }> {
  return z.object({ items: z.array(item), next_cursor: z.string().nullable() });
}

export function openPageOf(item: z.ZodType): z.ZodType {
  return pageOf(item).extend({ resume_cursor: z.string() });
}
