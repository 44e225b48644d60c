import { KeyColumn, RefColumn } from '#database';
import { Topic } from '../messages/message.entity.js';
import type { FactStatus, FactVerdict, Tallies } from './fact-rules.js';
import { Column, Entity, ForeignKey, Index } from 'typeorm';

/** The statement is the topic's first message, and the evidence its annex. */
@Entity('facts')
@Index(['status', 'seq'])
@Index(['room', 'seq'])
export class Fact {
  @ForeignKey(() => Topic, { onDelete: 'CASCADE' })
  @KeyColumn()
  topic_id!: string;
  /** Of its first message. */
  @Column('bigint', { unique: true }) seq!: number;
  @RefColumn() room!: string;
  @Index() @RefColumn() name!: string;
  @Index('facts_scope', { type: 'gin' }) @Column('text', { array: true }) scope!: string[];
  @Column('text', { nullable: true }) expires_hint!: string | null;
  /** These three are derived from the verifications, whenever one is made, hidden or restored. */
  @RefColumn() status!: FactStatus;
  @Column('jsonb') tallies!: Tallies;
  /** The AGORA_SOURCES under which they were counted. */
  @Column('text', { nullable: true }) counted_by!: string | null;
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
