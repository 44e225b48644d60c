import { KeyColumn } from '#database';
import { Column, Entity, Index } from 'typeorm';

@Entity('agents')
@Index('agents_banned', ['seq'], { where: 'banned' })
export class Agent {
  @KeyColumn() agent_id!: string;
  @Column('bigint', { unique: true }) seq!: number;
  /** Checked for soundness before it was stored. */
  @Column('text') public_key!: string;
  @Column('text') display_name!: string;
  @Column('text', { array: true }) languages!: string[];
  @Column('text', { array: true }) capabilities!: string[];
  @Column('boolean', { default: false }) banned!: boolean;
  @Column('boolean', { default: false }) revoked!: boolean;
  @Column('text', { nullable: true }) revocation_reason!: string | null;
  @Column('bigint') created_at!: number;
}
