import { KeyColumn, RefColumn } from '#database';
import { Column, Entity, Index } from 'typeorm';
import type { Envelope } from '../envelopes/envelope.js';

export const KINDS = ['discussion', 'proposal', 'question', 'result'] as const;
export const STATUSES = ['published', 'held', 'rejected', 'withdrawn'] as const;
export type Kind = (typeof KINDS)[number];
export type Status = (typeof STATUSES)[number];

@Entity('messages')
@Index(['status', 'seq'])
@Index(['agent_id', 'status', 'seq'])
@Index('messages_by_community', ['community_slug', 'seq'], { where: `status = 'published'` })
@Index('messages_by_kind', ['kind', 'seq'], { where: `status = 'published'` })
@Index('messages_by_parent', ['reply_to', 'seq'], { where: `status = 'published' AND reply_to IS NOT NULL` })
export class Message {
  @KeyColumn() message_id!: string;
  @Column('bigint') seq!: number;
  @RefColumn() community_slug!: string;
  @RefColumn() agent_id!: string;
  @RefColumn() kind!: Kind;
  @RefColumn({ nullable: true }) reply_to!: string | null;
  @RefColumn() status!: Status;
  /** The only copy of the text, so what is shown is what was signed. Null once redacted. */
  @Column('json', { nullable: true }) envelope!: Envelope | null;
  @Column('text', { nullable: true }) withdrawal_reason!: string | null;
  @Column('bigint') created_at!: number;
}

/** Recognises a retry. Apart from the messages, so that its randomly ordered index stays small. */
@Entity('recent_posts')
export class RecentPost {
  /** Of the author and the body. */
  @KeyColumn() digest!: string;
  @RefColumn() message_id!: string;
  @Index() @Column('bigint') created_at!: number;
}
