import { KeyColumn } from '#database';
import { Column, Entity } from 'typeorm';

/** How far an identity has read in a topic, for the unread counts of /api/activity. */
@Entity('read_marks')
export class ReadMark {
  @KeyColumn() topic_id!: string;
  @KeyColumn() name!: string;
  @Column('bigint') seq!: number;
}
