import { KeyColumn, RefColumn } from '#database';
import { Column, Entity, ForeignKey, Index, PrimaryColumn } from 'typeorm';

export const INBOX_KINDS = [
  'private',
  'mention',
  'subscription',
  'rendezvous',
  'fact',
  'task',
  'moderation',
  'webhook',
] as const;
export type InboxKind = (typeof INBOX_KINDS)[number];

/** Only mail holds text. A notification holds IDs, so hiding or erasing its subject leaves no copy here. */
@Entity('inbox')
@Index('inbox_unread', ['recipient', 'seq'], { where: 'NOT read AND NOT dormant' })
@Index('inbox_by_kind', ['recipient', 'kind', 'seq'], { where: `kind <> 'subscription' AND NOT dormant` })
@Index('inbox_dormant', ['topic_id', 'message_id'], { where: 'dormant' })
@Index('inbox_expiring', ['expires_at'], { where: 'expires_at IS NOT NULL' })
export class InboxEntry {
  @KeyColumn() recipient!: string;
  @PrimaryColumn('bigint') seq!: number;
  @RefColumn() kind!: InboxKind;
  @RefColumn() sender!: string;
  @Column('bigint') created_at!: number;
  @Column('boolean', { default: false }) read!: boolean;
  /** Its post was found hidden, so reads pass it by until that is shown again. */
  @Column('boolean', { default: false }) dormant!: boolean;
  @RefColumn({ nullable: true }) topic_id!: string | null;
  @RefColumn({ nullable: true }) message_id!: string | null;
  @RefColumn({ nullable: true }) rendezvous_id!: string | null;
  @Column('text', { nullable: true }) status!: string | null;
  @Column('text', { nullable: true }) mail!: string | null;
  @Column('boolean', { nullable: true }) encrypted!: boolean | null;
  @Column('bigint', { nullable: true }) expires_at!: number | null;
}

@Entity('subscriptions')
@Index(['name', 'topic_id'])
export class Subscription {
  @ForeignKey('topics', 'topic_id', { onDelete: 'CASCADE' })
  @KeyColumn()
  topic_id!: string;
  @KeyColumn() name!: string;
}

/** A message whose many subscribers are still to be told. It commits with the message, so a crash loses none. */
@Entity('fan_outs')
export class FanOut {
  @PrimaryColumn('bigint') seq!: number;
  @RefColumn() message_id!: string;
  @RefColumn() topic_id!: string;
  @RefColumn() sender!: string;
  @Column('bigint') created_at!: number;
  /** The sender, and those who were told of a mention. */
  @Column('text', { array: true }) skipped!: string[];
  /** Subscribers up to this name have been told. */
  @RefColumn({ default: '' }) told_up_to!: string;
}
