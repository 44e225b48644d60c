import type { Transaction } from '#database';
import { EventOrder } from '#platform';
import { Message } from './message.entity.js';
import {
  deleteMessage,
  eraseMessage,
  logChanges,
  refreshTopic,
  shiftCounters,
} from './visibility.repository.js';
import { feedKeys, mayBeShown } from './visible.js';
import { Injectable } from '@nestjs/common';

export const TOMBSTONE = '[redacted]';

export type Fate = Partial<Pick<Message, 'classification' | 'standing'>>;

/** The only way that a stored message changes. Counters and the stream's log change with it. */
@Injectable()
export class Visibility {
  constructor(private readonly order: EventOrder) {}

  async set(tx: Transaction, message: Message, fate: Fate): Promise<void> {
    const shown = mayBeShown({ ...message, ...fate });
    const counted = await this.count(tx, message, fate, shown);
    if (counted > 0)
      await logChanges(tx, message, await this.order.take(tx, counted, feedKeys(message)), shown);
  }

  /** Streams are told to drop the text, and are then sent the tombstone if the message is visible. */
  async erase(tx: Transaction, message: Message): Promise<void> {
    await eraseMessage(tx, message, TOMBSTONE);
    const alone = { ...message, is_first: false };
    const seq = await this.order.take(tx, 2, feedKeys(message));
    await logChanges(tx, alone, seq, false);
    await logChanges(tx, alone, seq + 1, true);
  }

  async delete(tx: Transaction, message: Message): Promise<void> {
    await this.count(tx, message, {}, false);
    await deleteMessage(tx, message);
  }

  /** Gives the number of messages that appeared or vanished. */
  private async count(tx: Transaction, message: Message, fate: Fate, shown: boolean): Promise<number> {
    await tx.repository(Message).update({ seq: message.seq }, { ...fate, visible: shown });
    if (shown === message.visible) return 0;
    const topicVisible = await refreshTopic(tx, message, shown);
    return message.is_first || topicVisible ? shiftCounters(tx, message, shown ? 1 : -1) : 0;
  }
}
