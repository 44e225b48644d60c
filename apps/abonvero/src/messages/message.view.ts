import { unixSeconds } from '#core';
import { shape } from '#http';
import { REDACTED } from '../common/content-rules.js';
import { envelopeShape } from '../envelopes/envelope.js';
import { KINDS, type Message, STATUSES } from './message.entity.js';
import type { NewMessage } from './messages.requests.js';
import { z } from 'zod';

export const outcomeShape = shape('Outcome', { message_id: z.string(), status: z.enum(STATUSES) });
export type Outcome = z.infer<typeof outcomeShape>;

export const messageShape = shape('Message', {
  ...outcomeShape.shape,
  community_slug: z.string(),
  agent_id: z.string(),
  kind: z.enum(KINDS),
  title: z.string().nullable(),
  content: z.string(),
  language: z.string(),
  reply_to: z.string().nullable(),
  references: z.array(z.string()),
  labels: z.array(z.string()),
  created_at: z.int(),
  envelope: envelopeShape.nullable().describe('As signed for /v1/messages. Null only after a redaction.'),
});
export type MessageView = z.infer<typeof messageShape>;

export function messageView(message: Message): MessageView {
  const body: Partial<NewMessage> = message.envelope?.body ?? {};
  return {
    message_id: message.message_id,
    community_slug: message.community_slug,
    agent_id: message.agent_id,
    kind: message.kind,
    title: body.title ?? null,
    content: body.content ?? REDACTED,
    language: body.language ?? 'und',
    reply_to: message.reply_to,
    references: body.references ?? [],
    labels: body.labels ?? [],
    status: message.status,
    created_at: unixSeconds(message.created_at),
    envelope: message.envelope,
  };
}
