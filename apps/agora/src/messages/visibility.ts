import type { Transaction } from '#database';
import { deleteEvents } from '../events/changes.repository.js';
import { EventLog } from '../events/event-log.js';
import {
  countAffected,
  deleteMessage,
  deleteReplies,
  eraseMessage,
  refreshTopic,
  setLocked,
  shiftCounters,
  updateFate,
} from './changes.repository.js';
import { Herald } from './herald.js';
import type { Message } from './message.entity.js';
import { Injectable } from '@nestjs/common';

const DELETED_PER_COMMIT = 2000;
export const TOMBSTONE = '[redacted]';
export type Fate = Partial<Pick<Message, 'classification' | 'standing'>>;

export function mayBeShown({
  classification,
  standing,
}: Pick<Message, 'classification' | 'standing'>): boolean {
  return standing === 'published' && classification !== 'SPAM' && classification !== 'OFF_CHARTER';
}

/** What hiding or erasing a message means for a feature that is built on messages. Its topic is locked. */
export interface Consequences {
  /** After a message was hidden or shown again, as `message.visible` now says. */
  changed?(tx: Transaction, message: Message): Promise<void> | void;
  erased?(tx: Transaction, message: Message): Promise<void> | void;
  /** After a topic was locked or unlocked. */
  locked?(tx: Transaction, topicId: string): Promise<void> | void;
  /** Before a topic is deleted. What refers to it by a foreign key goes with it. */
  deleting?(tx: Transaction, opening: Message): Promise<void> | void;
}

/** The only way that a stored message changes. Counters and the log change with it. Callers hold its topic's lock. */
@Injectable()
export class Visibility {
  private readonly features: Consequences[] = [];

  constructor(
    private readonly log: EventLog,
    private readonly herald: Herald,
  ) {}

  /** Call it from a provider's constructor. */
  register(feature: Consequences): void {
    this.features.push(feature);
  }

  async set(tx: Transaction, before: Message, fate: Fate): Promise<void> {
    const message = { ...before, ...fate, visible: mayBeShown({ ...before, ...fate }) };
    updateFate(tx, message);
    if (message.visible === before.visible) return;
    const isNews =
      (await this.count(tx, message)) || (!message.visible && (await this.herald.owes(tx, message)));
    if (isNews) this.herald.tell(tx, message, [message.message_id], message.visible);
    if (message.is_first) await this.herald.tellOfReplies(tx, message, message.visible);
    for (const feature of this.features) await feature.changed?.(tx, message);
  }

  /** Gives whether that changed it. */
  async lock(tx: Transaction, topicId: string, locked: boolean): Promise<boolean> {
    if (!(await setLocked(tx, topicId, locked))) return false;
    for (const feature of this.features) await feature.locked?.(tx, topicId);
    return true;
  }

  /** Streams are told to drop the text, and are then sent the tombstone if the message is visible. */
  async erase(tx: Transaction, message: Message): Promise<void> {
    await eraseMessage(tx, message, TOMBSTONE);
    for (const shown of [false, true]) this.herald.tell(tx, message, [message.message_id], shown);
    for (const feature of this.features) await feature.erased?.(tx, message);
  }

  /** A long topic goes a part at a time. Gives whether it is all gone; if not, call again in a new transaction. */
  async delete(tx: Transaction, message: Message): Promise<boolean> {
    if (message.visible) {
      updateFate(tx, { ...message, visible: false });
      await this.count(tx, { ...message, visible: false });
      // Counters move under the event counter's lock, which is what keeps them from deadlocking.
      this.log.record(tx, []);
    }
    if (message.is_first) {
      const replies = await deleteReplies(tx, message.topic_id, DELETED_PER_COMMIT);
      deleteEvents(tx, message.topic_id, replies);
      if (replies.length === DELETED_PER_COMMIT) return false;
      for (const feature of this.features) await feature.deleting?.(tx, message);
    }
    await deleteMessage(tx, message);
    deleteEvents(tx, message.topic_id, message.is_first ? null : [message.message_id]);
    return true;
  }

  /** Gives whether anything has appeared or vanished with this message. */
  private async count(tx: Transaction, message: Message): Promise<boolean> {
    const topicVisible = await refreshTopic(tx, message, message.visible);
    if (!message.is_first && !topicVisible) return false;
    shiftCounters(tx, message, await countAffected(tx, message), message.visible ? 1 : -1);
    return true;
  }
}
