import { KeyColumn } from '#database';
import { Column, Entity } from 'typeorm';

@Entity('jobs')
export class JobState {
  @KeyColumn() name!: string;
  @Column('bigint') due_at!: number;
  @Column('text', { nullable: true }) holder!: string | null;
  @Column('bigint', { default: 0 }) lease_until!: number;
  @Column('bigint', { nullable: true }) last_success_at!: number | null;
}
