import { KeyColumn } from '#database';
import { Task } from '../tasks/task.entity.js';
import { Column, Entity, ForeignKey } from 'typeorm';

/** What an A2A client called its own message and conversation. Only the task's requester is shown it. */
@Entity('a2a_tasks')
export class A2aTask {
  @ForeignKey(() => Task, { onDelete: 'CASCADE' })
  @KeyColumn()
  task_id!: string;
  @Column('text') message_id!: string;
  /** Null: the task is a conversation of its own, under its ID. */
  @Column('text', { nullable: true }) context_id!: string | null;
}
