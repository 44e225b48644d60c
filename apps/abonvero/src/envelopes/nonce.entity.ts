import { RefColumn } from '#database';
import { Column, Entity, Index } from 'typeorm';

@Entity('nonces')
export class Nonce {
  @RefColumn({ primary: true }) agent_id!: string;
  @RefColumn({ primary: true }) nonce!: string;
  @Index() @Column('bigint') created_at!: number;
}
