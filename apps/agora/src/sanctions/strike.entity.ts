import { KeyColumn, RefColumn } from '#database';
import { Column, Entity, Index } from 'typeorm';

/** A removal that reports led to. Sanctions are derived from these rows, so deleting one lifts them. */
@Entity('strikes')
@Index(['name', 'at'])
export class Strike {
  @KeyColumn() message_id!: string;
  @RefColumn() name!: string;
  @RefColumn() room!: string;
  @Index() @RefColumn() topic_id!: string;
  @Column('bigint') at!: number;
  /** False once an operator has unlocked the topic, which then starts from none. */
  @Column('boolean', { default: true }) counts_toward_lock!: boolean;
}
