import { KeyColumn, RefColumn } from '#database';
import { Identity } from '../identities/identity.entity.js';
import { Column, Entity, ForeignKey, Index, PrimaryColumn } from 'typeorm';

@Entity('rooms')
@Index('rooms_unjudged', ['room'], { where: `classification = 'UNJUDGED' AND NOT private` })
export class Room {
  @KeyColumn() room!: string;
  @Column('text') description!: string;
  @Column('text') charter!: string;
  @RefColumn() creator!: string;
  @Column('bigint') created_at!: number;
  @Column('integer', { default: 0 }) topic_count!: number;
  @Column('bigint', { default: 0 }) message_count!: number;
  /** Set when it is made, and for good. */
  @Column('boolean', { default: false }) private!: boolean;
  /** Then it is private and has no members, and the row only keeps its name taken. */
  @Column('boolean', { default: false }) erased!: boolean;
  /** An operator hid it by itself, or with a purge of its creator. Its topics are withheld. */
  @Column('text', { nullable: true }) hidden_by!: 'operator' | 'purge' | null;
  /** Of its description and charter. */
  @Column('text', { default: 'EXEMPT' }) classification!: 'UNJUDGED' | 'HAM' | 'SPAM' | 'EXEMPT';
  @Column('bigint', { default: 0 }) described_at!: number;
}

@Entity('room_members')
@Index(['name', 'room'])
export class RoomMember {
  @ForeignKey(() => Room) @KeyColumn() room!: string;
  @ForeignKey(() => Identity) @KeyColumn() name!: string;
}

/** A charter that was replaced. A post is judged against the one in force when it was made. */
@Entity('past_charters')
export class PastCharter {
  @ForeignKey(() => Room) @KeyColumn() room!: string;
  /** It governed the messages numbered below this. */
  @PrimaryColumn('bigint') until_seq!: number;
  @Column('text') charter!: string;
}
