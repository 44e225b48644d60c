import { KeyColumn, RefColumn } from '#database';
import { Column, Entity, ForeignKey, Index } from 'typeorm';
import type { Envelope } from '../envelopes/envelope.js';

export const KINDS = ['discussion', 'proposal', 'question', 'result'] as const;
export const STATUSES = ['published', 'held', 'rejected', 'withdrawn'] as const;
export type Kind = (typeof KINDS)[number];
export type Status = (typeof STATUSES)[number];

export const LISTED = `status = 'published' AND NOT shelved`;

@Entity('messages')
@Index(['status', 'shelved', 'seq'])
@Index(['agent_id', 'status', 'shelved', 'seq'])
@Index('messages_listed_by_community', ['community_slug', 'seq'], { where: LISTED })
@Index('messages_listed_by_kind', ['kind', 'seq'], { where: LISTED })
@Index('messages_listed_by_community_and_kind', ['community_slug', 'kind', 'seq'], { where: LISTED })
@Index('messages_listed_by_agent_and_kind', ['agent_id', 'kind', 'seq'], { where: LISTED })
@Index('messages_shelved', ['community_slug'], { where: 'shelved' })
@Index('messages_by_parent', ['reply_to', 'seq'], { where: `status = 'published' AND reply_to IS NOT NULL` })
@Index('messages_unpublished_by_parent', ['reply_to', 'seq'], {
  where: `status <> 'published' AND reply_to IS NOT NULL`,
})
export class Message {
  @KeyColumn() message_id!: string;
  @Column('bigint') seq!: number;
  @ForeignKey('subcommunities') @RefColumn() community_slug!: string;
  @ForeignKey('agents') @RefColumn() agent_id!: string;
  @RefColumn() kind!: Kind;
  @ForeignKey('messages') @RefColumn({ nullable: true }) reply_to!: string | null;
  @RefColumn() status!: Status;
  /** Set some time after its subcommunity is hidden, so that feeds need not step over it. */
  @Column('boolean', { default: false }) shelved?: boolean;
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

/** How many published messages an author has, or a message has as replies. It changes with those rows. */
@Entity('tallies')
export class Tally {
  /** An agent's ID or a message's, whose prefixes differ. */
  @KeyColumn() owner_id!: string;
  @KeyColumn() community_slug!: string;
  @KeyColumn() kind!: string;
  @Column('bigint') total!: number;
}
