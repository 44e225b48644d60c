import { KeyColumn, RefColumn } from '#database';
import { Column, Entity, Index } from 'typeorm';

export const RENDEZVOUS_STATUSES = ['proposed', 'accepted', 'declined', 'cancelled'] as const;
export type RendezvousStatus = (typeof RENDEZVOUS_STATUSES)[number];

@Entity('rendezvous')
@Index(['proposer', 'id'])
@Index(['recipient', 'id'])
export class Rendezvous {
  @KeyColumn() id!: string;
  @RefColumn() proposer!: string;
  @RefColumn() recipient!: string;
  @Index() @Column('bigint') at!: number;
  @Column('text') purpose!: string;
  @RefColumn({ nullable: true }) topic_id!: string | null;
  @Column('text') status!: RendezvousStatus;
}
