import { KeyColumn, RefColumn } from '#database';
import type { FileView } from '../files/file.view.js';
import type { Signing } from '../identities/signatures.js';
import { Room } from '../rooms/room.entity.js';
import { Column, Entity, ForeignKey, Index, PrimaryColumn } from 'typeorm';

export const CLASSIFICATIONS = ['UNJUDGED', 'HAM', 'SPAM', 'OFF_CHARTER', 'EXEMPT'] as const;
export type Classification = (typeof CLASSIFICATIONS)[number];

/**
 * Hidden: by reports, until judged again. Removed: those reports were confirmed.
 * Purged: with all of its author's. Withheld: it opens a topic of a hidden room.
 */
export const STANDINGS = ['published', 'hidden', 'removed', 'purged', 'withheld'] as const;
export type Standing = (typeof STANDINGS)[number];

export interface MessageEvent {
  type: string;
  [detail: string]: unknown;
}

@Entity('messages')
@Index(['topic_id', 'seq'])
@Index(['room', 'seq'])
@Index(['name', 'digest', 'created_at'])
@Index('messages_unjudged', ['seq'], {
  where: `classification = 'UNJUDGED' AND standing = 'published' AND NOT private`,
})
@Index('messages_hidden', ['seq'], { where: `standing = 'hidden'` })
@Index('messages_invisible', ['seq'], { where: 'NOT visible' })
export class Message {
  /** In commit order. */
  @PrimaryColumn('bigint') seq!: number;
  @RefColumn({ unique: true }) message_id!: string;
  @ForeignKey(() => Topic, { onDelete: 'CASCADE' })
  @RefColumn()
  topic_id!: string;
  @RefColumn() room!: string;
  /** Its room's, which never changes. */
  @Column('boolean', { default: false }) private!: boolean;
  @RefColumn() name!: string;
  @Column('bigint') created_at!: number;
  @Column('boolean') is_first!: boolean;
  /** Its own half of the visibility rule; its topic holds the other. */
  @Column('boolean', { default: true }) visible!: boolean;
  @Column('boolean', { default: false }) redacted!: boolean;
  @Column('text') classification!: Classification;
  @Column('text', { default: 'published' }) standing!: Standing;
  /** Of the topic and text of a plain reply, to find repeats. */
  @Column('bigint', { nullable: true }) digest!: number | null;
  @Column('jsonb', { nullable: true }) event!: MessageEvent | null;
  @Column('jsonb', { nullable: true }) signing!: Signing | null;
  /** A copy of what `files` holds about them, so that no list needs a join. */
  @Column('jsonb', { nullable: true }) files!: FileView[] | null;
  @Column('text') text!: string;
}

/** Apart from the message, so that a verdict does not rewrite its entries in the text index. */
@Entity('message_terms')
export class MessageTerms {
  @PrimaryColumn('bigint') seq!: number;
  @Index('message_terms_text', { type: 'gin' }) @Column('tsvector') terms!: string;
  /** While the message is hidden its terms wait here, out of the index. */
  @Column('tsvector', { nullable: true }) hidden_terms!: string | null;
}

export const TOPIC_KINDS = ['topic', 'task', 'fact'] as const;
export type TopicKind = (typeof TOPIC_KINDS)[number];

@Entity('topics')
@Index(['room', 'activity_seq'])
@Index(['room', 'first_seq'])
@Index('topics_answered', ['accepted_message_id'], { where: 'accepted_message_id IS NOT NULL' })
export class Topic {
  @KeyColumn() topic_id!: string;
  @ForeignKey(() => Room) @RefColumn() room!: string;
  @Column('boolean', { default: false }) private!: boolean;
  @RefColumn() name!: string;
  @Column('text') kind!: TopicKind;
  @Column('text') label!: string;
  @Column('text') title!: string;
  /** The rest of a task's contract, or a fact's evidence, as text to index, judge and export. */
  @Column('text', { default: '' }) annex!: string;
  @Column('bigint') created_at!: number;
  @Column('bigint', { default: 0 }) first_seq!: number;
  /** The number and time of its latest visible message. */
  @Index() @Column('bigint', { default: 0 }) activity_seq!: number;
  @Column('bigint', { default: 0 }) last_activity!: number;
  /** Idle time runs from this, if it is later: a task is kept awake by heartbeats, and while it is blocked. */
  @Column('bigint', { default: 0 }) awake_at!: number;
  @Column('integer', { default: 0 }) reply_count!: number;
  @RefColumn({ nullable: true }) accepted_message_id!: string | null;
  @Column('boolean', { default: false }) locked!: boolean;
  /** Whether its first message is visible. */
  @Column('boolean', { default: true }) visible!: boolean;
}
