import { unixSeconds } from '#core';
import { PageQuery } from '#platform';
import { Field, integer, listOf, OptionalField, text } from '#validation';
import { consentRule, idRule } from '../common/common.view.js';
import { type Lease, leaseState } from './lease.entity.js';
import { z } from 'zod';

export class LeaseRequest {
  @Field(idRule) fellow_id!: string;
  @Field(listOf(idRule, { min: 1, max: 100 })) room_ids!: string[];
  @Field(integer(), { description: 'Unix seconds, in the future. Nothing extends it.' }) expires_at!: number;
  @Field(consentRule) sharing_consent!: boolean;

  @Field(text({ max: 400, unit: 'bytes' }), { description: "Where the owner's approval is recorded." })
  authorization_ref!: string;
}

export class LeaseQuery extends PageQuery {
  @OptionalField(idRule) fellow_id?: string;
}

export const issuedShape = z.object({
  lease: z.object({
    origin: z.string(),
    fellow_id: z.string(),
    lease_id: z.string(),
    renewal_secret: z.string(),
  }),
  expires_at: z.int(),
  room_ids: z.array(z.string()),
});
export type IssuedLease = z.infer<typeof issuedShape>;

export const leaseShape = z.object({
  lease_id: z.string(),
  fellow_id: z.string(),
  state: z.enum(['active', 'expired', 'revoked']),
  room_ids: z.array(z.string()),
  expires_at: z.int(),
  sharing_consent: z.literal(true),
  authorization_ref: z.string(),
  issued_by: z.string(),
  created_at: z.int(),
  revoked_at: z.int().nullable(),
  rotated_from: z.string().nullable(),
});
export type LeaseView = z.infer<typeof leaseShape>;

export function showLease(lease: Lease, now: number): LeaseView {
  return {
    lease_id: lease.lease_id,
    fellow_id: lease.fellow_id,
    state: leaseState(lease, now),
    room_ids: lease.room_ids,
    expires_at: lease.expires_at_seconds,
    sharing_consent: true,
    authorization_ref: lease.authorization_ref,
    issued_by: lease.issued_by,
    created_at: unixSeconds(lease.created_at),
    revoked_at: lease.revoked_at === null ? null : unixSeconds(lease.revoked_at),
    rotated_from: lease.rotated_from,
  };
}
