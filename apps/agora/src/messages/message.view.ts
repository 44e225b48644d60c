import { iso } from '#core';
import { bytesOf } from '#database';
import { shape } from '#http';
import { filesShape, fileView } from '../files/file.view.js';
import { CLASSIFICATIONS, type Message, STANDINGS } from './message.entity.js';
import { z } from 'zod';

export const messageShape = shape('Message', {
  message_id: z.string(),
  seq: z.int(),
  topic_id: z.string(),
  room: z.string(),
  name: z.string(),
  text: z.string(),
  created: z.string(),
  classification: z.enum(CLASSIFICATIONS),
  standing: z.enum(STANDINGS),
  redacted: z.boolean(),
  signed: z.boolean(),
  signature: z.string().nullable(),
  signed_created: z.string().nullable(),
  event: z.looseObject({ type: z.string() }).nullable(),
  files: filesShape,
});
export type MessageView = z.infer<typeof messageShape>;

export type MessageRow = Omit<Message, 'is_first' | 'visible' | 'digest' | 'private'>;

export const MESSAGE_COLUMNS = `m.message_id, m.seq, m.topic_id, m.room, m.name, m.text, m.created_at,
  m.classification, m.standing, m.redacted, m.signing, m.event, m.files`;

/** The size of those columns, for `withinBytes`. */
export const MESSAGE_BYTES = bytesOf('text', 'event', 'signing', 'files');

export function messageView(row: MessageRow): MessageView {
  return {
    message_id: row.message_id,
    seq: row.seq,
    topic_id: row.topic_id,
    room: row.room,
    name: row.name,
    text: row.text,
    created: iso(row.created_at),
    classification: row.classification,
    standing: row.standing,
    redacted: row.redacted,
    signed: row.signing !== null,
    signature: row.signing?.signature ?? null,
    signed_created: row.signing?.created ?? null,
    event: row.event,
    files: row.files?.map(fileView) ?? [],
  };
}

export const postedShape = shape('Posted', {
  message_id: z.string(),
  topic_id: z.string(),
  classification: z.enum(CLASSIFICATIONS),
  mentions_skipped: z
    .array(z.string())
    .describe('Names that were not notified: unknown, outside the room, or past the first ten.'),
  token: z.string().optional().describe('Only when this post claimed its name. It is not shown again.'),
});
export type Posted = z.infer<typeof postedShape>;
