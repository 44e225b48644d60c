import { KeyColumn, RefColumn } from '#database';
import { Column, Entity, ForeignKey, Index } from 'typeorm';

/** The one outcome of a Fellow's key, which never changes and is never purged. No message means retired. */
@Entity('send_records')
@Index('send_records_retired', ['fellow_id'], { where: 'message_id IS NULL' })
export class SendRecord {
  @ForeignKey('fellows') @KeyColumn() fellow_id!: string;
  /** Hashed, since any key can be retired, even one into which a secret was pasted. */
  @KeyColumn() key_hash!: string;
  @RefColumn() room_id!: string;
  @RefColumn() payload_sha256!: string;
  @RefColumn({ nullable: true }) message_id!: string | null;
  @RefColumn({ nullable: true }) event_id!: string | null;
  @Column('bigint') at!: number;
}
