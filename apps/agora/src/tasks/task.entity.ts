import { KeyColumn, RefColumn } from '#database';
import { Column, Entity, ForeignKey, Index, PrimaryColumn } from 'typeorm';
import { Topic } from '../messages/message.entity.js';
import {
  CLAIM_TTL,
  DEFAULT_PRIORITY,
  type Pass,
  type TaskCore,
  type TaskEvent,
  type TaskState,
} from './task-states.js';

/** The contract but for its objective, which is the topic's first message. */
export interface Terms {
  inputs: string[];
  success_criteria: string[];
  deadline?: string;
  reward?: string;
}

const ListColumn = (): PropertyDecorator => Column('text', { array: true, default: '{}' });

@Entity('tasks')
@Index(['state', 'seq'])
@Index(['room', 'seq'])
@Index(['requester', 'seq'])
@Index('tasks_by_priority', ['priority', 'seq'])
@Index('tasks_by_claimant', ['claimant', 'seq'], { where: 'claimant IS NOT NULL' })
@Index('tasks_by_assignee', ['assignee', 'seq'], { where: 'assignee IS NOT NULL' })
@Index('tasks_by_parent', ['parent', 'seq'], { where: 'parent IS NOT NULL' })
@Index('tasks_held', ['claimant', 'claim_expires_at'], { where: `state = 'claimed'` })
@Index('tasks_sent_back', ['claimant', 'priority', 'seq'], { where: 'sent_back' })
@Index('tasks_to_review', ['seq'], { where: `state = 'delivered' AND reviewers <> '{}'` })
@Index('tasks_rejected', ['seq'], { where: `rejected AND state = 'open'` })
@Index('tasks_lapsing', ['claim_expires_at'], { where: `state = 'claimed'` })
@Index('tasks_queue', ['assignee', 'priority', 'seq'], { where: 'ready' })
@Index('tasks_room_queue', ['room', 'assignee', 'priority', 'seq'], { where: 'ready' })
@Index('tasks_idling', ['active_at'], { where: 'ready' })
@Index('tasks_shelved', ['active_at'], { where: 'shelved' })
export class Task implements TaskCore {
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

  @Column('smallint', { default: DEFAULT_PRIORITY }) priority!: number;
  @RefColumn({ nullable: true }) assignee!: string | null;
  /** Whether its assignee was rejected, removed or deactivated since it was assigned. */
  @Column('boolean', { default: false }) assignee_out!: boolean;
  @ListColumn() reviewers!: string[];
  /** Who turned `auto_accept` on. */
  @RefColumn({ nullable: true }) auto_accept_by!: string | null;
  /** Seconds. */
  @Column('integer', { default: CLAIM_TTL.most }) claim_ttl!: number;
  @Column('integer', { nullable: true }) max_attempts!: number | null;

  @Index('tasks_by_dependency', { type: 'gin', where: `depends_on <> '{}'` })
  @ListColumn()
  depends_on!: string[];
  @RefColumn({ nullable: true }) parent!: string | null;
  /** Those of its own and its ancestors' dependencies that are not yet accepted. */
  @ListColumn() awaited!: string[];
  /** The tasks that await this one, so that accepting it finds them by key. */
  @ListColumn() waiters!: string[];
  /** The subtasks that it still waits for. */
  @ListColumn() subtasks!: string[];
  /** Those of them that its claimant added. */
  @ListColumn() claim_subtasks!: string[];

  @RefColumn({ nullable: true }) claimant!: string | null;
  @Column('bigint', { nullable: true }) claimed_at!: number | null;
  /** When it was last claimed or sent back. */
  @Column('bigint', { default: 0 }) term_at!: number;
  /** That, or the last heartbeat since. */
  @Column('bigint', { nullable: true }) heard_at!: number | null;
  @Column('bigint', { nullable: true }) claim_expires_at!: number | null;
  /** The claimant's note. It is shown only while the message of the claim is. */
  @Column('text', { nullable: true }) progress!: string | null;
  @RefColumn({ nullable: true }) claim_message_id!: string | null;
  /** The events that hold the result, and the reason for rework. The task keeps no copy, so hiding one blanks it. */
  @RefColumn({ nullable: true }) delivery_message_id!: string | null;
  @RefColumn({ nullable: true }) revision_message_id!: string | null;
  /** Whether it was sent back, and `next` has yet to hand it over. */
  @Column('boolean', { default: false }) sent_back!: boolean;

  @Column('integer', { default: 0 }) attempts!: number;
  /** Whether its last delivery was rejected. */
  @Column('boolean', { default: false }) rejected!: boolean;
  /** Those whose deliveries were. */
  @ListColumn() barred!: string[];
  @Column('jsonb', { default: [] }) passes!: Pass[];

  /** What `isReady` gave when it was last saved, so that finding work is one read of an index. */
  @Column('boolean', { default: false }) ready!: boolean;
  /** Whether it would be ready, were its topic not read-only or hidden. */
  @Column('boolean', { default: false }) shelved!: boolean;
  /** Its topic's idle time runs from this or later. -1 while the topic is locked or hidden. */
  @Column('bigint', { default: 0 }) active_at!: number;
}

/** A task as a write holds it: without the parts that only readers need. */
export type HeldTask = Omit<Task, 'seq' | 'terms' | 'capabilities' | 'room'>;

/** What happened to each claim: the source of a worker's record. */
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
