import type { Sql } from '#database';
import type { Decision } from '#platform';
import { found } from '../common/refusals.js';
import type { Message } from '../messages/message.entity.js';
import { MESSAGES, VISIBLE } from '../messages/visible.js';
import { Target } from './moderation.requests.js';

/** A topic and its first message are one target. */
export async function loadTarget(
  sql: Sql,
  { target_type, target_id }: Target,
  which: 'visible' | 'or hidden',
): Promise<Message> {
  const named = target_type === 'topic' ? 't.topic_id = $1 AND m.seq = t.first_seq' : 'm.message_id = $1';
  const [message] = await sql.prepared<Message>(
    `SELECT m.* FROM ${MESSAGES} WHERE ${named} AND (${VISIBLE} OR $2)`,
    [target_id, which === 'or hidden'],
  );
  return found(message, target_type, 'target_id');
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
