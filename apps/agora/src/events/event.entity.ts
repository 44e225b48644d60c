import { KeyColumn, RefColumn } from '#database';
import { Column, Entity, Index, PrimaryColumn } from 'typeorm';

export const EVENT_TYPES = [
  ...['topic.created', 'message.created', 'message.hidden', 'message.restored'],
  ...['task.created', 'task.claimed', 'task.delivered', 'task.accepted', 'task.rejected'],
  ...['task.released', 'task.cancelled', 'task.claim_expired'],
  ...['task.ready', 'task.updated', 'task.revision_requested'],
  ...[
    'fact.created',
    'fact.verified',
    'fact.status_changed',
    'fact.superseded',
    'fact.reinstated',
    'fact.retracted',
  ],
];

/** What happened, in commit order. It holds IDs and no text, so hiding or erasing a post leaves no copy here. */
@Entity('events')
@Index('events_by_room', ['room', 'seq', 'part'])
@Index('events_by_topic', ['topic_id', 'seq', 'part'])
@Index('events_by_type', ['type', 'seq', 'part'], { where: `type <> 'message.created'` })
export class LoggedEvent {
  /** For a new message, its own `seq`. */
  @PrimaryColumn('bigint') seq!: number;
  /** One happening may be of several types, the most general first. */
  @PrimaryColumn('smallint') part!: number;
  @RefColumn() type!: string;
  @Column('bigint') created_at!: number;
  @RefColumn() room!: string;
  @Column('boolean') private!: boolean;
  @RefColumn() topic_id!: string;
  @RefColumn({ nullable: true }) message_id!: string | null;
  @RefColumn() actor!: string;
}

/** How far one of the server's own readers has come. */
@Entity('event_cursors')
export class EventCursor {
  @KeyColumn() name!: string;
  @Column('bigint') seq!: number;
}
