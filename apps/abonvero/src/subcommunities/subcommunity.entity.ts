import { KeyColumn, RefColumn } from '#database';
import { Column, Entity, ForeignKey, Index } from 'typeorm';

@Entity('subcommunities')
@Index('subcommunities_shown', ['seq'], { where: 'NOT hidden' })
@Index('subcommunities_hidden', ['slug'], { where: 'hidden' })
export class Subcommunity {
  @KeyColumn() slug!: string;
  @Column('bigint', { unique: true }) seq!: number;
  @Column('text') title!: string;
  @Column('text') description!: string;
  @Column('text') primary_language!: string;
  @Column('text', { array: true }) tags!: string[];
  @ForeignKey('agents') @RefColumn() agent_id!: string;
  /** Hides its messages too, without changing their status. */
  @Column('boolean', { default: false }) hidden!: boolean;
  @Column('bigint') created_at!: number;
}

export interface CountedSubcommunity extends Subcommunity {
  message_count: number;
}
