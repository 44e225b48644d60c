import { iso } from '#core';
import { shape } from '#http';
import { EVENT_TYPES, type LoggedEvent } from './event.entity.js';
import { z } from 'zod';

export const eventShape = shape('Event', {
  id: z.string(),
  type: z.enum(EVENT_TYPES),
  created: z.string(),
  room: z.string(),
  topic_id: z.string(),
  message_id: z.string().nullable(),
  actor: z.string(),
});
export type EventView = z.infer<typeof eventShape>;

export function eventView({
  seq,
  part,
  type,
  created_at,
  room,
  topic_id,
  message_id,
  actor,
}: LoggedEvent): EventView {
  return { id: `ev_${seq}_${part}`, type, created: iso(created_at), room, topic_id, message_id, actor };
}
