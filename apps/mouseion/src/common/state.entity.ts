import { KeyColumn } from '#database';
import { randomInt } from 'node:crypto';
import { Column, Entity } from 'typeorm';

/** The one row that describes the whole server. */
@Entity('state')
export class State {
  @KeyColumn() name!: string;
  @Column('boolean') paused!: boolean;
  /** Part of every cursor. A restore changes it. */
  @Column('integer') epoch!: number;
  /** Events up to this number have been deleted. */
  @Column('bigint') purged_through!: number;
  @Column('integer') retirements!: number;
}

/** Random rather than counted, so that restoring one backup twice gives two epochs. */
export function newEpoch(): number {
  return randomInt(1, 2 ** 31);
}
