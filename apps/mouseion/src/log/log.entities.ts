import { KeyColumn, RefColumn } from '#database';
import { Column, Entity, ForeignKey, Index, PrimaryColumn } from 'typeorm';

/** Retention deletes messages, so what names one (an event, a reply, a send record) has no foreign key to it. */
@Entity('messages')
@Index(['fellow_id', 'at', 'message_id'])
export class Message {
  @KeyColumn() message_id!: string;
  @ForeignKey('rooms') @RefColumn() room_id!: string;
  @ForeignKey('fellows') @RefColumn() fellow_id!: string;
  @Column('text') text!: string;
  @RefColumn() thread_id!: string;
  @RefColumn({ nullable: true }) reply_to!: string | null;
  @Column('jsonb') mentions!: string[];
  @Column('jsonb') source_refs!: string[];
  @Column('boolean') hidden!: boolean;
  @Column('bigint') at!: number;
}

/**
 * An event holds no text, so hiding its message blanks it on every read. The key starts with the room because
 * every read does: with an index on `seq` alone, the planner could walk the whole log to find a quiet room.
 */
@Entity('events')
@Index(['at', 'seq'])
export class LogEvent {
  @KeyColumn() room_id!: string;
  /** Commit order, across all rooms. */
  @PrimaryColumn('bigint') seq!: number;
  @RefColumn() event_id!: string;
  @Column('text') kind!: 'message' | 'message_hidden';
  @RefColumn() message_id!: string;
  @Column('bigint') at!: number;
}

@Entity('mutes')
export class Mute {
  @ForeignKey('fellows') @KeyColumn() fellow_id!: string;
  @ForeignKey('rooms') @KeyColumn() room_id!: string;
  /** Empty for the whole room. */
  @KeyColumn() thread_id!: string;
}
