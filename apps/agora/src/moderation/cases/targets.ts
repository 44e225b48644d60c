import type { Transaction } from '#database';
import type { Decision } from '#platform';
import { OPERATOR } from '../../access/audience.js';
import { found } from '../../common/refusals.js';
import { asSender, type Caller } from '../../identities/caller.js';
import type { Message } from '../../messages/message.entity.js';
import { findMessage, lockAnyMessage } from '../../messages/messages.repository.js';
import { findRoom } from '../../rooms/rooms.repository.js';
import { findTopic } from '../../topics/topics.repository.js';
import type { Target } from '../moderation.requests.js';

/** Locks what a report or an appeal is about. A topic and its first message are one target. */
export async function lockTarget(
  tx: Transaction,
  caller: Caller,
  { target_type, target_id }: Target,
  which: 'visible' | 'or hidden',
): Promise<Message> {
  const id = target_type === 'topic' ? (await findTopic(tx, OPERATOR, target_id))?.message_id : target_id;
  const message = found(
    id === undefined ? undefined : await lockAnyMessage(tx, id),
    target_type,
    'target_id',
  );
  const audience = asSender(caller);
  const permit = await (which === 'visible'
    ? findMessage(tx, audience, message.message_id)
    : findRoom(tx, audience, message.room));
  return found(permit && message, target_type, 'target_id');
}

/** A decision about a message, for the public log. */
export function decisionOn(
  { message_id, topic_id, room }: Message,
  actor: string,
  action: string,
  details: object = {},
): Decision {
  return {
    actor,
    action,
    target_type: 'message',
    target_id: message_id,
    details: { topic_id, room, ...details },
    is_public: true,
  };
}
