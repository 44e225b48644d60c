import { Clock } from '#core';
import type { Transaction } from '#database';
import { EventOrder } from '#platform';
import {
  type Announcement,
  insertAnnouncements,
  insertNotice,
  type Notice,
} from './notifications.repository.js';
import { Injectable } from '@nestjs/common';

/** The wake-up key of one inbox. */
export const inboxKey = (name: string): string => `inbox:${name}`;

/** The only writer of inboxes. */
@Injectable()
export class NotificationsService {
  constructor(
    private readonly clock: Clock,
    private readonly order: EventOrder,
  ) {}

  /** Tells the mentioned and the subscribed of stored messages. An author's repeat of a reply tells nobody. */
  async announce(tx: Transaction, posts: Announcement[]): Promise<void> {
    const recipients = await insertAnnouncements(tx, posts, this.clock.now());
    if (recipients.length > 0) await this.order.take(tx, 0, recipients.map(inboxKey));
  }

  /** Gives the item's number. */
  async deliver(tx: Transaction, recipients: string[], notice: Notice): Promise<number> {
    const seq = await this.order.take(tx, 1, recipients.map(inboxKey));
    await insertNotice(tx, recipients, { ...notice, seq, created_at: this.clock.now() });
    return seq;
  }
}
