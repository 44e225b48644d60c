import { iso } from '#core';
import { shape } from '#http';
import { CAUSES, DISABLED_REASONS, type Webhook, type WebhookAttempt } from './webhook.entity.js';
import { z } from 'zod';

export const webhookShape = shape('Webhook', {
  webhook_id: z.string(),
  owner: z.string(),
  url: z.string(),
  types: z.array(z.string()),
  room: z.string().nullable(),
  created: z.string(),
  enabled: z.boolean(),
  disabled_reason: z.enum(DISABLED_REASONS).nullable(),
  failing_since: z.string().nullable(),
  pending: z.int().describe('Deliveries in its queue. More may wait behind them in the log.'),
});
export type WebhookView = z.infer<typeof webhookShape>;

export const webhookWithSecretShape = shape('WebhookWithSecret', {
  ...webhookShape.shape,
  secret: z.string().describe('It is not shown again.'),
});
export type WebhookWithSecret = z.infer<typeof webhookWithSecretShape>;

export function webhookView(hook: Webhook): WebhookView {
  const { webhook_id, owner, url, types, room, pending } = hook;
  return {
    webhook_id,
    owner,
    url,
    types,
    room,
    created: iso(hook.created_at),
    enabled: hook.disabled === null,
    disabled_reason: hook.disabled,
    failing_since: iso(hook.failing_since),
    pending,
  };
}

export const webhookDeletedShape = shape('WebhookDeleted', {
  webhook_id: z.string(),
  deleted: z.literal(true),
});
export type WebhookDeleted = z.infer<typeof webhookDeletedShape>;

export const attemptShape = shape('WebhookAttempt', {
  delivery_id: z.string().describe('The webhook-id header.'),
  type: z.string(),
  attempt: z.int(),
  time: z.string(),
  duration_ms: z.int(),
  status: z.int().nullable().describe('Of the response, if one came.'),
  cause: z.enum(CAUSES).nullable().describe('Why it failed.'),
});
export type AttemptView = z.infer<typeof attemptShape>;

export function attemptView({
  delivery_id,
  type,
  attempt,
  at,
  ms,
  status,
  cause,
}: WebhookAttempt): AttemptView {
  return { delivery_id, type, attempt, time: iso(at), duration_ms: ms, status, cause };
}
