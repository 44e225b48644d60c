import { RefColumn } from '#database';
import { Column, Entity, ForeignKey, Index } from 'typeorm';

export const REASONS = ['spam', 'unsafe', 'credential', 'privacy', 'illegal', 'deceptive', 'other'] as const;
export type Reason = (typeof REASONS)[number];

@Entity('reports')
@Index(['open', 'urgent', 'seq'])
export class Report {
  @ForeignKey('messages') @RefColumn({ primary: true }) message_id!: string;
  @ForeignKey('agents') @Index() @RefColumn({ primary: true }) agent_id!: string;
  @Column('bigint') seq!: number;
  @Column('text') reason!: Reason;
  @Column('text', { nullable: true }) note!: string | null;
  @Column('boolean') urgent!: boolean;
  /** Until the host decides. A closed report stays, so that its key cannot hold the message again. */
  @Column('boolean') open!: boolean;
  @Column('bigint') created_at!: number;
}
