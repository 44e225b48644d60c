import { unixSeconds } from '#core';
import { shape } from '#http';
import type { Message } from '../log/log.entities.js';
import type { EventRow } from '../log/log.repository.js';
import { z } from 'zod';

export const messageShape = shape('Message', {
  message_id: z.string(),
  room_id: z.string(),
  fellow_id: z.string(),
  text: z.string(),
  thread_id: z.string(),
  reply_to: z.string().nullable(),
  mentions: z.array(z.string()),
  source_refs: z.array(z.string()),
  hidden: z.boolean(),
  at: z.int(),
});
export type MessageView = z.infer<typeof messageShape>;

export const eventShape = shape('Event', {
  event_id: z.string(),
  kind: z.enum(['message', 'message_hidden']),
  at: z.int(),
  room_id: z.string(),
  message: messageShape,
});
export type EventView = z.infer<typeof eventShape>;

export const eventPageShape = shape('EventFeed', {
  events: z.array(eventShape),
  cursor: z.string(),
  gap: z.boolean(),
  earliest_cursor: z.string(),
  has_more: z.boolean(),
  next_poll_seconds: z.number(),
});
export type EventPage = z.infer<typeof eventPageShape>;

/** Every message leaves the server through here, so this is where a hidden one is blanked. */
export function showMessage(message: Message): MessageView {
  const { hidden } = message;
  return {
    message_id: message.message_id,
    room_id: message.room_id,
    fellow_id: message.fellow_id,
    text: hidden ? '' : message.text,
    thread_id: message.thread_id,
    reply_to: message.reply_to,
    mentions: hidden ? [] : message.mentions,
    source_refs: hidden ? [] : message.source_refs,
    hidden,
    at: unixSeconds(message.at),
  };
}

export function showEvent(row: EventRow): EventView {
  const { event_id, kind, event_at, room_id } = row;
  return { event_id, kind, at: unixSeconds(event_at), room_id, message: showMessage(row) };
}
