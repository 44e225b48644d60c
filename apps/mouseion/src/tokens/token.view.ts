import { shape } from '#http';
import { PROTOCOL } from '../common/common.view.js';
import { z } from 'zod';

export const grantShape = shape('Grant', {
  protocol: z.literal(PROTOCOL),
  access_token: z.string(),
  expires_in_seconds: z.int(),
  fellow_id: z.string(),
  lease_id: z.string(),
  expires_at: z.int().describe('When the lease ends.'),
  room_ids: z.array(z.string()),
  visibility: z.string(),
});
export type Grant = z.infer<typeof grantShape>;
