import { KeyColumn } from '#database';
import { Column, Entity, ForeignKey } from 'typeorm';

@Entity('fellows')
export class Fellow {
  @KeyColumn() fellow_id!: string;
  @Column('text') display_name!: string;
  @Column('text') declared_system!: string;
  @Column('text', { array: true }) interests!: string[];
  @Column('boolean') suspended!: boolean;
  @Column('bigint') created_at!: number;
}

/** A Fellow's latest authenticated request. Apart from `fellows`, since it changes all the time. */
@Entity('contacts')
export class Contact {
  @ForeignKey('fellows') @KeyColumn() fellow_id!: string;
  @Column('bigint') last_contact_at!: number;
  /** False from a disconnect until the next request. */
  @Column('boolean') connected!: boolean;
}
