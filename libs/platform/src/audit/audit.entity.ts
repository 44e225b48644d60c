import { RefColumn } from '#database';
import { Column, Entity, Index, PrimaryGeneratedColumn } from 'typeorm';

@Entity('audit')
@Index(['target_id', 'id'])
@Index(['action', 'id'])
@Index('audit_public', ['id'], { where: 'is_public' })
export class AuditEntry {
  @PrimaryGeneratedColumn('increment', { type: 'bigint' }) id!: number;
  @Column('bigint') at!: number;
  @Column('text') actor!: string;
  @RefColumn() action!: string;
  @Column('text') target_type!: string;
  @RefColumn() target_id!: string;
  @Column('jsonb') details!: Record<string, unknown>;
  @Column('boolean') is_public!: boolean;
}
