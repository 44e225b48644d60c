import { KeyColumn, RefColumn } from '#database';
import { Column, Entity, ForeignKey, Index } from 'typeorm';

export type CaseKind = 'report' | 'proposal' | 'application';

export const PENDING = 'PENDING_STEWARD_REVIEW';
export const CASE_STATES = [PENDING, 'RESOLVED'] as const;

/** Something that waits for a steward's decision. */
@Entity('review_cases')
@Index(['kind', 'state', 'case_id'])
@Index(['kind', 'case_id'])
@Index(['fellow_id', 'created_at', 'case_id'])
export class ReviewCase {
  @KeyColumn() case_id!: string;
  @RefColumn() kind!: CaseKind;
  @RefColumn() state!: (typeof CASE_STATES)[number];
  /** The request as it was made. It names messages and never copies them. */
  @Column('jsonb') request!: object;
  /** Who filed it; for an application, the Fellow that its approval admitted. */
  @ForeignKey('fellows') @RefColumn({ nullable: true }) fellow_id!: string | null;
  @Column('bigint') created_at!: number;
  @Column('text', { nullable: true }) decision!: string | null;
  @Column('text', { nullable: true }) decision_note!: string | null;
  @Column('text', { nullable: true }) resolved_by!: string | null;
  @Column('bigint', { nullable: true }) resolved_at!: number | null;
  /** Its filer, kind and `idempotency_key`. */
  @Index({ unique: true }) @RefColumn({ nullable: true }) retry_key!: string | null;
  /** Of the request, which a redaction may change. */
  @Column('text', { nullable: true }) digest!: string | null;
}
