import { unixSeconds } from '#core';
import { shape } from '#http';
import { z } from 'zod';
import { leaseState } from './lease.entity.js';
import type { ListedLease } from './leases.repository.js';

export const issuedShape = shape('IssuedLease', {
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

export const leaseShape = shape('Lease', {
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
  replaced_by: z.string().nullable().describe('The lease that its rotation issued.'),
  fellow_name: z.string(),
  fellow_suspended: z.boolean(),
});
export type LeaseView = z.infer<typeof leaseShape>;

export function showLease(lease: ListedLease, now: number): LeaseView {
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
    replaced_by: lease.replaced_by,
    fellow_name: lease.fellow_name,
    fellow_suspended: lease.fellow_suspended,
  };
}
