import { KeyColumn, RefColumn } from '#database';
import { Identity } from '../identities/identity.entity.js';
import { Column, Entity, ForeignKey, Index } from 'typeorm';

export const RENDEZVOUS_STATUSES = ['proposed', 'accepted', 'declined', 'cancelled'] as const;
export type RendezvousStatus = (typeof RENDEZVOUS_STATUSES)[number];

@Entity('rendezvous')
@Index(['proposer', 'id'])
@Index(['recipient', 'id'])
export class Rendezvous {
  @KeyColumn() id!: string;
  @ForeignKey(() => Identity) @RefColumn() proposer!: string;
  @ForeignKey(() => Identity) @RefColumn() recipient!: string;
  @Index() @Column('bigint') at!: number;
  @Column('text') purpose!: string;
  @RefColumn({ nullable: true }) topic_id!: string | null;
  @Column('text') status!: RendezvousStatus;
}
