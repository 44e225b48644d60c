import { MessageTerms } from '../../messages/message.entity.js';
import { Column, Entity, ForeignKey, Index, PrimaryColumn } from 'typeorm';

/**
 * The column is a plain array, which pgvector indexes and compares through a cast. So the tables, and a backup of
 * them, are the same on a server without the extension. A vector goes when its message's words do.
 */
@Entity('message_vectors')
@Index('message_vectors_nearest', { synchronize: false })
export class MessageVector {
  @PrimaryColumn('bigint') @ForeignKey(() => MessageTerms, { onDelete: 'CASCADE' }) seq!: number;
  @Column('boolean') private!: boolean;
  @Column('text') model!: string;
  @Column('real', { array: true }) embedding!: number[];
}
