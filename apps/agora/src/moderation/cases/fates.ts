import type { Transaction } from '#database';
import { SYSTEM } from '../../identities/caller.js';
import type { ModerationNotice } from '../../inbox/inbox.view.js';
import type { Message } from '../../messages/message.entity.js';
import { type Fate, Visibility } from '../../messages/visibility.js';
import { NotificationsService } from '../../notifications/notifications.service.js';
import { Injectable } from '@nestjs/common';

/** Hides or shows a message, and tells its author. */
@Injectable()
export class Fates {
  constructor(
    private readonly visibility: Visibility,

    private readonly notifications: NotificationsService,
  ) {}

  async change(tx: Transaction, message: Message, fate: Fate, notice?: ModerationNotice): Promise<void> {
    const { name, topic_id, message_id } = message;
    await this.visibility.set(tx, message, fate);

    if (!notice || name === SYSTEM) return;
    this.notifications.deliver(tx, [name], {
      kind: 'moderation',
      sender: SYSTEM,
      topic_id,
      message_id,
      status: notice,
    });
  }
}
