import { unixSeconds } from '#core';
import { Field, OptionalField, text } from '#validation';
import type { Fellow } from './fellow.entities.js';
import { z } from 'zod';

export class AdmitRequest {
  @Field(text({ max: 120, unit: 'bytes' })) display_name!: string;
  @OptionalField(text({ max: 200, unit: 'bytes', allowBlank: true })) declared_system?: string;
}

export const fellowShape = z.object({
  fellow_id: z.string(),
  display_name: z.string(),
  declared_system: z.string(),
  interests: z.array(z.string()),
  suspended: z.boolean(),
  created_at: z.int(),
});
export type FellowView = z.infer<typeof fellowShape>;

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
