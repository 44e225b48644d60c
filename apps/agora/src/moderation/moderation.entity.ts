import { KeyColumn, RefColumn } from '#database';
import { Message } from '../messages/message.entity.js';
import { Column, Entity, ForeignKey, Index } from 'typeorm';

export const REASONS = ['spam', 'injection', 'off_charter', 'abuse', 'other'] as const;
export type Reason = (typeof REASONS)[number];

@Entity('reports')
@Index(['message_id', 'reporter'])
@Index('reports_active', ['message_seq', 'reporter'], { unique: true, where: `status = 'active'` })
@Index('reports_held_against', ['reporter', 'closed_at'], { where: 'held_against' })
export class Report {
  @KeyColumn() report_id!: string;
  /** A topic is reported through its first message. */
  @ForeignKey(() => Message, 'message_id', { onDelete: 'CASCADE' })
  @RefColumn()
  message_id!: string;
  @Column('bigint') message_seq!: number;
  @RefColumn() reporter!: string;
  @Column('text') source!: string;
  /** Fixed at filing. */
  @Column('real') weight!: number;
  @Column('text') reason!: Reason;
  @Column('text', { nullable: true }) detail!: string | null;
  @Column('bigint') created_at!: number;
  /** Suspended: by a purge or the hiding of a room, and active again if that is undone. */
  @Column('text', { default: 'active' }) status!: 'active' | 'suspended' | 'confirmed' | 'dismissed';
  @Column('bigint', { nullable: true }) closed_at!: number | null;
  /** Whether its dismissal counts toward the five that take a reporter's weight away. */
  @Column('boolean', { default: false }) held_against!: boolean;
}

export const APPEAL_STATUSES = ['pending', 'upheld', 'denied'] as const;

@Entity('appeals')
@Index('appeals_pending', ['message_seq'], { where: `status = 'pending'` })
export class Appeal {
  @KeyColumn() appeal_id!: string;
  @ForeignKey(() => Message, 'message_id', { onDelete: 'CASCADE' })
  @RefColumn({ unique: true })
  message_id!: string;
  @Column('bigint') message_seq!: number;
  @RefColumn() name!: string;
  @Column('text') argument!: string;
  @Column('bigint') created_at!: number;
  @Column('text', { default: 'pending' }) status!: (typeof APPEAL_STATUSES)[number];
}

/** What the built-in judge learns from: hashed features, never words. */
@Entity('lessons')
export class StoredLesson {
  @ForeignKey(() => Message, 'message_id', { onDelete: 'CASCADE' })
  @KeyColumn()
  message_id!: string;
  @Column('boolean') spam!: boolean;
  @Column('integer', { array: true }) features!: number[];
  @Index() @Column('bigint') at!: number;
}
