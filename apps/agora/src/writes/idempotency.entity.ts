import { KeyColumn } from '#database';
import { Column, Entity, Index } from 'typeorm';

/** Holds IDs and digests, never a token or text. */
@Entity('idempotency_records')
export class IdempotencyRecord {
  /** A hash of the identity and its key. */
  @KeyColumn() key!: string;
  @Column('text') digest!: string;
  @Column('jsonb') ids!: object;
  @Index() @Column('bigint') expires_at!: number;
}
