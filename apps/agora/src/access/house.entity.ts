import type { AccessMode } from '#config';
import { KeyColumn } from '#database';
import { Column, Entity } from 'typeorm';

/** One row. It is in backups, so a restored server is as private as it was. */
@Entity('house')
export class StoredMode {
  @KeyColumn() name!: string;
  @Column('text') mode!: AccessMode;
}
