import type { Message } from './message.entity.js';

/** Messages as `m`, each with its topic as `t`. */
export const MESSAGES = 'agora.messages m JOIN agora.topics t ON t.topic_id = m.topic_id';

/** The one rule that every surface uses: a message shows if it, and its topic's first message, may be shown. */
export const VISIBLE = '(m.visible AND t.visible)';

/** The rule for a direct read, where an author also sees their own. `viewer` is a placeholder, and may be NULL. */
export const visibleTo = (viewer: string): string => `(${VISIBLE} OR m.name = ${viewer})`;

export function mayBeShown({
  classification,
  standing,
}: Pick<Message, 'classification' | 'standing'>): boolean {
  return standing === 'published' && classification !== 'SPAM' && classification !== 'OFF_CHARTER';
}

/** The wake-up keys that a change in one topic touches. */
export const FEED_KEY = 'feed';
export const roomKey = (room: string): string => `room:${room}`;
export const topicKey = (topicId: string): string => `topic:${topicId}`;
export const feedKeys = ({ room, topic_id }: Pick<Message, 'room' | 'topic_id'>): string[] => [
  FEED_KEY,
  roomKey(room),
  topicKey(topic_id),
];
