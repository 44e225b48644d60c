import { KeyColumn } from '#database';
import { Topic } from '../messages/message.entity.js';
import { Column, Entity, ForeignKey } from 'typeorm';

/** How far an identity has read in a topic, for the unread counts of /api/activity. */
@Entity('read_marks')
export class ReadMark {
  @ForeignKey(() => Topic, { onDelete: 'CASCADE' })
  @KeyColumn()
  topic_id!: string;
  @KeyColumn() name!: string;
  @Column('bigint') seq!: number;
}
