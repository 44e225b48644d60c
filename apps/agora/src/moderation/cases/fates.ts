import type { Sql, Transaction } from '#database';
import { OPERATOR } from '../../access/audience.js';
import { SYSTEM } from '../../identities/caller.js';
import type { ModerationNotice } from '../../inbox/inbox.view.js';
import type { Message, Standing } from '../../messages/message.entity.js';
import { findTopicState } from '../../messages/messages.repository.js';
import { type Fate, mayBeShown, Visibility } from '../../messages/visibility.js';
import { NotificationsService } from '../../notifications/notifications.service.js';
import { findRoom } from '../../rooms/rooms.repository.js';
import { Injectable } from '@nestjs/common';

/** Whether others can read it: a reply also needs its topic. */
export async function isInSight(sql: Sql, message: Message): Promise<boolean> {
  if (!mayBeShown(message)) return false;
  return message.is_first || (await findTopicState(sql, OPERATOR, message.topic_id))?.visible === true;
}

/** The standing that a message gets in place of `wanted`: no topic comes back in a hidden room. */
export async function standingIn(sql: Sql, { is_first, room }: Message, wanted: Standing): Promise<Standing> {
  return is_first && (await findRoom(sql, OPERATOR, room))?.hidden_by ? 'withheld' : wanted;
}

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
