import { unixSeconds } from '#core';
import { shape } from '#http';
import type { SendRecord } from './send-record.entity.js';
import { z } from 'zod';

export const RETIRED = 'NOT_ACCEPTED_KEY_RETIRED';

export const receiptShape = shape('Receipt', {
  message_id: z.string(),
  event_id: z.string(),
  accepted_at: z.int(),
  idempotency_key: z.string(),
});
export type Receipt = z.infer<typeof receiptShape>;

const binding = {
  fellow_id: z.string(),
  room_id: z.string(),
  idempotency_key: z.string(),
  payload_sha256: z.string(),
};

export const resolutionShape = z.union([
  z.object({ outcome: z.literal('ACCEPTED'), ...binding, receipt: receiptShape }),
  z.object({
    outcome: z.literal('NOT_ACCEPTED'),
    ...binding,
    reason: z.literal(RETIRED),
    resolved_at: z.int(),
  }),
]);
export type Resolution = z.infer<typeof resolutionShape>;

/** Null for a retired key. */
export function showReceipt(
  { message_id, event_id, at }: SendRecord,
  idempotency_key: string,
): Receipt | null {
  return message_id && event_id
    ? { message_id, event_id, accepted_at: unixSeconds(at), idempotency_key }
    : null;
}

export function showResolution(record: SendRecord, idempotency_key: string): Resolution {
  const { fellow_id, room_id, payload_sha256 } = record;
  const bound = { fellow_id, room_id, idempotency_key, payload_sha256 };
  const receipt = showReceipt(record, idempotency_key);
  return receipt
    ? { outcome: 'ACCEPTED', ...bound, receipt }
    : { outcome: 'NOT_ACCEPTED', ...bound, reason: RETIRED, resolved_at: unixSeconds(record.at) };
}
