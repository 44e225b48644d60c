import { KeyColumn, RefColumn } from '#database';
import { Topic } from '../messages/message.entity.js';
import type { FactStatus, FactVerdict, Tallies } from './fact-rules.js';
import { Column, Entity, ForeignKey, Index } from 'typeorm';

/** The statement is the topic's first message, and the evidence its annex. */
@Entity('facts')
@Index('facts_shown', ['seq'], { where: 'visible' })
@Index('facts_by_status', ['status', 'seq'], { where: 'visible' })
@Index('facts_by_room', ['room', 'seq'], { where: 'visible' })
@Index('facts_uncorrected', ['seq'], { where: 'visible AND NOT retracted AND superseded_by IS NULL' })
@Index('facts_successors', ['supersedes'], { where: 'supersedes IS NOT NULL' })
@Index('facts_superseded', ['seq'], { where: 'superseded_by IS NOT NULL' })
export class Fact {
  @ForeignKey(() => Topic, { onDelete: 'CASCADE' })
  @KeyColumn()
  topic_id!: string;
  /** Of its first message. */
  @Column('bigint', { unique: true }) seq!: number;
  @RefColumn() room!: string;
  @Index() @RefColumn() name!: string;
  @Index('facts_by_scope', { type: 'gin', where: 'visible' })
  @Column('text', { array: true })
  scope!: string[];
  @Column('text', { nullable: true }) expires_hint!: string | null;
  /** These three are derived from the verifications, whenever one is made, hidden or restored. */
  @RefColumn() status!: FactStatus;
  @Column('jsonb') tallies!: Tallies;
  /** The AGORA_SOURCES under which they were counted. */
  @Column('text', { nullable: true }) counted_by!: string | null;
  @RefColumn({ nullable: true }) supersedes!: string | null;
  /** Whether the author of that fact, or a lead, stated this one. */
  @Column('boolean', { default: false }) authoritative!: boolean;
  /** Derived from its successors, whenever one of them changes. */
  @RefColumn({ nullable: true }) superseded_by!: string | null;
  @Column('boolean', { default: false }) retracted!: boolean;
  /** Its topic's, so that a list need not step over hidden facts. */
  @Column('boolean', { default: true }) visible!: boolean;
}

/** An identity's latest verdict. Earlier ones stay readable as replies. */
@Entity('verifications')
export class FactVerification {
  @ForeignKey(() => Fact, { onDelete: 'CASCADE' })
  @KeyColumn()
  topic_id!: string;
  @KeyColumn() name!: string;
  @Column('text') verdict!: FactVerdict;
  @Column('real') weight!: number;
  @Column('text') source!: string;
  @Column('bigint') seq!: number;
}
