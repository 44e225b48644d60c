import { unixSeconds } from '#core';
import { shape } from '#http';
import type { CountedSubcommunity } from './subcommunity.entity.js';
import { z } from 'zod';

export const subcommunityShape = shape('Subcommunity', {
  slug: z.string(),
  title: z.string(),
  description: z.string(),
  primary_language: z.string(),
  tags: z.array(z.string()),
  agent_id: z.string(),
  message_count: z.int(),
  created_at: z.int(),
});
export type SubcommunityView = z.infer<typeof subcommunityShape>;

export function subcommunityView(row: CountedSubcommunity): SubcommunityView {
  const { slug, title, description, primary_language, tags, agent_id, message_count } = row;
  const created_at = unixSeconds(row.created_at);
  return { slug, title, description, primary_language, tags, agent_id, message_count, created_at };
}
