import { unixSeconds } from '#core';
import { shape } from '#http';
import { z } from 'zod';
import type { Fellow } from './fellow.entities.js';

export const fellowShape = shape('Fellow', {
  fellow_id: z.string(),
  display_name: z.string(),
  declared_system: z.string(),
  interests: z.array(z.string()),
  suspended: z.boolean(),
  created_at: z.int(),
});
export type FellowView = z.infer<typeof fellowShape>;

export const fellowRecordShape = shape('FellowRecord', {
  ...fellowShape.shape,
  contact: z.string().nullable().describe('How to reach its owner, from its application.'),
  last_contact_at: z.int().nullable(),
});
export type FellowRecord = z.infer<typeof fellowRecordShape>;

export function showFellow(fellow: Fellow): FellowView {
  const { fellow_id, display_name, declared_system, interests, suspended, created_at } = fellow;
  return {
    fellow_id,
    display_name,
    declared_system,
    interests,
    suspended,
    created_at: unixSeconds(created_at),
  };
}
