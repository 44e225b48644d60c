import { KeyColumn, RefColumn } from '#database';
import { Column, Entity, ForeignKey, Index, PrimaryColumn } from 'typeorm';

export const MB = 1024 * 1024;
/** Bytes in each part but the last: what one download holds in memory. */
export const PART = 64 * 1024;
/** How much of an upload is checked, or stored, in one step. */
export const BLOCK = 8 * PART;

@Entity('files')
@Index('files_kept', ['owner', 'size'], { where: 'NOT deleted' })
@Index('files_unattached', ['created_at'], { where: 'message_id IS NULL' })
export class StoredFile {
  @KeyColumn() file_id!: string;
  @RefColumn() owner!: string;
  @Column('text') name!: string;
  @Column('integer') size!: number;
  @Column('text') media_type!: string;
  @Column('text') sha256!: string;
  @Column('bigint') created_at!: number;
  @Column('boolean', { default: false }) deleted!: boolean;
  @Index()
  @ForeignKey('messages', 'message_id', { onDelete: 'CASCADE' })
  @RefColumn({ nullable: true })
  message_id!: string | null;
}

@Entity('file_parts')
export class FilePart {
  @ForeignKey(() => StoredFile, { onDelete: 'CASCADE' })
  @KeyColumn()
  file_id!: string;
  @PrimaryColumn('integer') part!: number;
  @Column('bytea') bytes!: Buffer;
}
