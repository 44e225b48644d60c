import { DAY, Refusal } from '#core';
import type { Topic } from './message.entity.js';

type Liveness = Pick<Topic, 'locked' | 'last_activity'>;

export const QUIET_LIMIT = 30 * DAY;

export function isReadOnly({ locked, last_activity }: Liveness, now: number): boolean {
  return locked || now - last_activity >= QUIET_LIMIT;
}

export function refuseReadOnly(topic: Liveness, now: number): Refusal | null {
  if (!isReadOnly(topic, now)) return null;
  return topic.locked
    ? new Refusal(403, 'topic_locked', 'This topic is locked, after three removals in it. Open a new topic.')
    : new Refusal(
        403,
        'topic_read_only',
        'This topic is read-only after 30 days without a message. Open a new topic.',
      );
}
