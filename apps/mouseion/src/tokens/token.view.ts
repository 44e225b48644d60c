import { Field, text } from '#validation';
import { z } from 'zod';
import { consentRule, idRule, PROTOCOL } from '../common/common.view.js';

export class ConnectRequest {
  @Field(idRule) lease_id!: string;
  @Field(text({ max: 512, unit: 'bytes' })) renewal_secret!: string;
  @Field(consentRule) consent!: boolean;
}

export const grantShape = z.object({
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
