import { KeyColumn, RefColumn } from '#database';
import { Column, Entity, ForeignKey, Index } from 'typeorm';

@Entity('tokens')
@Index(['lease_id', 'serial'])
export class Token {
  @KeyColumn() token_hash!: string;
  @ForeignKey('leases') @RefColumn() lease_id!: string;
  /** Counts up within the lease, so that the oldest token can make way. */
  @Column('integer') serial!: number;
  @Column('bigint') expires_at!: number;
}
