import { KeyColumn, RefColumn } from '#database';
import { Topic } from '../messages/message.entity.js';
import type { TaskEvent, TaskState } from './task-rules.js';
import { Column, Entity, ForeignKey, Index, PrimaryColumn } from 'typeorm';

/** The contract but for its objective, which is the topic's first message. */
export interface Terms {
  inputs: string[];
  success_criteria: string[];
  deadline?: string;
  reward?: string;
}

@Entity('tasks')
@Index(['state', 'seq'])
@Index(['room', 'seq'])
@Index(['requester', 'seq'])
@Index(['claimant', 'seq'])
@Index('tasks_rejected', ['seq'], { where: `rejected AND state = 'open'` })
@Index('tasks_lapsing', ['claim_expires_at'], { where: `state = 'claimed'` })
export class Task {
  @ForeignKey(() => Topic, { onDelete: 'CASCADE' })
  @KeyColumn()
  task_id!: string;
  /** Of its first message. */
  @Column('bigint', { unique: true }) seq!: number;
  @RefColumn() room!: string;
  @RefColumn() requester!: string;
  @RefColumn() state!: TaskState;
  @Column('jsonb') terms!: Terms;
  @Index('tasks_capabilities', { type: 'gin' }) @Column('text', { array: true }) capabilities!: string[];
  @RefColumn({ nullable: true }) claimant!: string | null;
  @Column('bigint', { nullable: true }) claim_expires_at!: number | null;
  /** The event that holds the result. The task keeps no copy, so hiding that message blanks it. */
  @RefColumn({ nullable: true }) delivery_message_id!: string | null;
  /** Whether its last delivery was rejected. */
  @Column('boolean', { default: false }) rejected!: boolean;
}

/** What happened to each claim: the source of a worker's record, and of who is barred. */
@Entity('task_steps')
@Index(['claimant', 'task_id'])
export class TaskStep {
  @PrimaryColumn('bigint') seq!: number;
  @ForeignKey(() => Task, { onDelete: 'CASCADE' })
  @Index()
  @RefColumn()
  task_id!: string;
  @RefColumn() claimant!: string;
  @Column('text') type!: TaskEvent;
}
