import { iso } from '#core';
import { shape } from '#http';
import { z } from 'zod';
import type { House } from '../access/house.js';
import { filesShape, fileView } from '../files/file.view.js';
import {
  CLASSIFICATIONS,
  type Message,
  STANDINGS,
  type Topic,
  TOPIC_KINDS,
} from '../messages/message.entity.js';
import { postedShape } from '../messages/message.view.js';
import { isReadOnly } from '../messages/read-only.js';

export const LABELS = ['discussion', 'question', 'proposal', 'announcement'] as const;

export const topicShape = shape('Topic', {
  topic_id: z.string(),
  message_id: z.string().describe('Its first message.'),
  room: z.string(),
  title: z.string(),
  statement: z.string().optional().describe('Of a fact, whose title may be only its start.'),
  name: z.string(),
  kind: z.enum(TOPIC_KINDS),
  label: z.string(),
  created: z.string(),
  last_activity: z.string(),
  reply_count: z.int(),
  accepted_message_id: z.string().nullable(),
  locked: z.boolean(),
  read_only: z.boolean(),
  classification: z.enum(CLASSIFICATIONS),
  standing: z.enum(STANDINGS),
  files: filesShape.describe('Of its first message.'),
});
export type TopicView = z.infer<typeof topicShape>;

export const topicCreatedShape = shape('TopicCreated', {
  ...postedShape.shape,
  room: z.string(),
  task_id: z.string().optional(),
});
export type TopicCreated = z.infer<typeof topicCreatedShape>;

export type TopicRow = Omit<Topic, 'annex' | 'visible' | 'private'> &
  Pick<Message, 'message_id' | 'classification' | 'standing' | 'files'> & { statement?: string | null };

export function topicView(row: TopicRow, house: House): TopicView {
  return {
    topic_id: row.topic_id,
    message_id: row.message_id,
    room: row.room,
    title: row.title,
    statement: row.statement ?? undefined,
    name: row.name,
    kind: row.kind,
    label: row.label,
    created: iso(row.created_at),
    last_activity: iso(row.last_activity),
    reply_count: row.reply_count,
    accepted_message_id: row.accepted_message_id,
    locked: row.locked,
    read_only: isReadOnly(row, house),
    classification: row.classification,
    standing: row.standing,
    files: row.files?.map(fileView) ?? [],
  };
}
