import { KeyColumn } from '#database';
import { Topic } from '../../messages/message.entity.js';
import { Column, Entity, ForeignKey } from 'typeorm';

/**
 * In how many messages each word is. A job adds to it; a trigger on `message_terms` takes away, so that
 * whatever erases a message erases its words.
 */
@Entity('word_counts')
export class WordCount {
  /** Empty for all the open rooms together. A private room counts apart, under its lexeme. */
  @KeyColumn() pool!: string;
  @KeyColumn() word!: string;
  @Column('integer') messages!: number;
}

/** A long topic that was hidden or restored, whose later messages have yet to leave or rejoin the index. */
@Entity('topics_to_refile')
export class TopicToRefile {
  @KeyColumn() @ForeignKey(() => Topic, { onDelete: 'CASCADE' }) topic_id!: string;
  @Column('bigint') after!: number;
}
