import { KeyColumn } from '#database';
import { Column, Entity } from 'typeorm';

/** Unlogged: a database crash forgets the current minute, and in return a charge waits for no disk. */
@Entity('rate_counters')
export class RateCounter {
  @KeyColumn() key!: string;
  @Column('integer') used!: number;
  @Column('bigint') resets_at!: number;
}
