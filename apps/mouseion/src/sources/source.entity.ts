import { KeyColumn } from '#database';
import { Column, Entity } from 'typeorm';

/** An entry of the catalogue that `source_refs` are checked against. */
@Entity('sources')
export class Source {
  @KeyColumn() source_id!: string;
  @Column('boolean') public!: boolean;
  @Column('text', { nullable: true }) title!: string | null;
}
