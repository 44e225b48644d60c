import { Refusal } from '#core';
import type { House } from '../access/house.js';
import type { Topic } from './message.entity.js';

export type Liveness = Pick<Topic, 'locked' | 'last_activity' | 'awake_at'>;

/** When its idle time began. */
export const activeAt = ({ last_activity, awake_at }: Liveness): number => Math.max(last_activity, awake_at);

export function isReadOnly(topic: Liveness, house: House): boolean {
  return topic.locked || activeAt(topic) <= house.idleCutoff();
}

export function refuseReadOnly(topic: Liveness, house: House): Refusal | null {
  if (!isReadOnly(topic, house)) return null;
  return topic.locked
    ? new Refusal(403, 'topic_locked', 'This topic is locked, after three removals in it. Open a new topic.')
    : new Refusal(
        403,
        'topic_read_only',
        `This topic is read-only after ${house.rules.idleDays} days without a message. Open a new topic.`,
      );
}
