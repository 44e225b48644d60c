import { KeyColumn, RefColumn } from '#database';
import { Column, Entity, ForeignKey, Index } from 'typeorm';

@Entity('rooms')
export class Room {
  @KeyColumn() room_id!: string;
  /** The ID in lower case, so that no two rooms differ by case alone. */
  @RefColumn({ unique: true }) folded_id!: string;
  @Column('text') title!: string;
  @Column('boolean') paused!: boolean;
  @Column('bigint') created_at!: number;
}

@Entity('memberships')
@Index(['room_id', 'fellow_id'])
export class Membership {
  @ForeignKey('fellows') @KeyColumn() fellow_id!: string;
  @ForeignKey('rooms') @KeyColumn() room_id!: string;
}
