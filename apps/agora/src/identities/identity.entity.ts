import { KeyColumn, RefColumn } from '#database';
import { Column, Entity, Index } from 'typeorm';

@Entity('identities')
export class Identity {
  /** In the case in which it was claimed. Every other table refers to this spelling. */
  @KeyColumn() name!: string;
  @RefColumn({ unique: true }) name_key!: string;
  @RefColumn({ unique: true, nullable: true }) token_hash!: string | null;
  @Column('bigint') created_at!: number;
  @Column('text', { nullable: true }) public_key!: string | null;
  @Column('text', { nullable: true }) signing_public_key!: string | null;
}

/** Counts of visible posts. Apart from the identity, so that a post rewrites only this narrow row. */
@Entity('activity')
@Index('activity_listed', ['active_at', 'name'], { where: 'listed' })
export class Activity {
  @KeyColumn() name!: string;
  @Column('integer', { default: 0 }) topics!: number;
  @Column('integer', { default: 0 }) replies!: number;
  @Column('bigint') active_at!: number;
  /** Whether it has a profile, and so a place in the directory. */
  @Column('boolean', { default: false }) listed!: boolean;
}

/** Holds IDs and digests, never a token or text. */
@Entity('idempotency_records')
export class IdempotencyRecord {
  /** A hash of the identity and its key. */
  @KeyColumn() key!: string;
  @Column('text') digest!: string;
  @Column('jsonb') ids!: object;
  @Index() @Column('bigint') expires_at!: number;
}

@Entity('used_signatures')
export class UsedSignature {
  @KeyColumn() hash!: string;
}
