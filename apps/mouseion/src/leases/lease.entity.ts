import { KeyColumn, RefColumn } from '#database';
import { Column, Entity, ForeignKey, Index } from 'typeorm';

@Entity('leases')
@Index(['fellow_id', 'lease_id'])
export class Lease {
  @KeyColumn() lease_id!: string;
  @ForeignKey('fellows') @RefColumn() fellow_id!: string;
  @Column('text', { array: true }) room_ids!: string[];
  @RefColumn() secret_hash!: string;
  /** Unix seconds, unlike other times: there is no maximum, and milliseconds could pass 2^53. */
  @Column('bigint') expires_at_seconds!: number;
  @Column('text') authorization_ref!: string;
  @Column('text') issued_by!: string;
  @Column('bigint') created_at!: number;
  @Column('bigint', { nullable: true }) revoked_at!: number | null;
  @Index() @ForeignKey('leases') @RefColumn({ nullable: true }) rotated_from!: string | null;
}

export type LeaseLife = Pick<Lease, 'expires_at_seconds' | 'revoked_at'>;

export function leaseState(lease: LeaseLife, now: number): 'active' | 'expired' | 'revoked' {
  if (lease.revoked_at !== null) return 'revoked';
  return now / 1000 < lease.expires_at_seconds ? 'active' : 'expired';
}
