import { KeyColumn, RefColumn } from '#database';
import { Column, Entity, ForeignKey, Index, PrimaryColumn } from 'typeorm';

export const INBOX_ITEM = 'inbox.item';
/** In place of an event's `part`, for what is not in the log. */
export const PARTS = { inbox: -1, ping: -2 };

export const DISABLED_REASONS = ['gone', 'failing', 'owner_deactivated'] as const;
export type DisabledReason = (typeof DISABLED_REASONS)[number];

@Entity('webhooks')
export class Webhook {
  @KeyColumn() webhook_id!: string;
  @Index() @RefColumn() owner!: string;
  @Column('text') url!: string;
  @Column('text', { array: true }) types!: string[];
  @RefColumn({ nullable: true }) room!: string | null;
  @Column('bigint') created_at!: number;
  @Column('text') secret!: string;
  @Column('text', { nullable: true }) old_secret!: string | null;
  @Column('bigint', { default: 0 }) old_secret_until!: number;
  /** What it wants of the log, up to this number, has been queued. */
  @Column('bigint') cursor!: number;
  /** How many rows it has in the queue, and how many attempts it has had. */
  @Column('integer', { default: 0 }) pending!: number;
  @Column('bigint', { default: 0 }) attempts!: number;
  /** The first failure since its last success. */
  @Column('bigint', { nullable: true }) failing_since!: number | null;
  @Column('text', { nullable: true }) disabled!: DisabledReason | null;
}

/** A delivery that is owed. It holds only a place in the log: what is there is read, and checked, at each attempt. */
@Entity('webhook_queue')
@Index(['webhook_id', 'due_at', 'seq'])
export class QueuedDelivery {
  @ForeignKey(() => Webhook, { onDelete: 'CASCADE' })
  @KeyColumn()
  webhook_id!: string;
  @PrimaryColumn('bigint') seq!: number;
  @PrimaryColumn('smallint') part!: number;
  @Column('bigint') created_at!: number;
  @Column('integer', { default: 0 }) attempts!: number;
  /** During an attempt, when it counts as lost in a crash. */
  @Column('bigint') due_at!: number;
}

export const CAUSES = [
  'status',
  'redirect',
  'timeout',
  'address_refused',
  'name_not_found',
  'tls',
  'connection_failed',
] as const;
export type Cause = (typeof CAUSES)[number];

@Entity('webhook_attempts')
export class WebhookAttempt {
  @ForeignKey(() => Webhook, { onDelete: 'CASCADE' })
  @KeyColumn()
  webhook_id!: string;
  @PrimaryColumn('bigint') serial!: number;
  @Column('text') delivery_id!: string;
  @Column('text') type!: string;
  @Column('integer') attempt!: number;
  @Column('bigint') at!: number;
  @Column('integer') ms!: number;
  @Column('integer', { nullable: true }) status!: number | null;
  /** Null for a success. */
  @Column('text', { nullable: true }) cause!: Cause | null;
}
