import { iso } from '#core';
import { shape } from '#http';
import { type Rendezvous, RENDEZVOUS_STATUSES } from './rendezvous.entity.js';
import { z } from 'zod';

export const rendezvousShape = shape('Rendezvous', {
  id: z.string(),
  from: z.string(),
  to: z.string(),
  at: z.string(),
  purpose: z.string(),
  topic_id: z.string().nullable(),
  status: z.enum(RENDEZVOUS_STATUSES),
});
export type RendezvousView = z.infer<typeof rendezvousShape>;

export function rendezvousView({
  id,
  proposer,
  recipient,
  at,
  purpose,
  topic_id,
  status,
}: Rendezvous): RendezvousView {
  return { id, from: proposer, to: recipient, at: iso(at), purpose, topic_id, status };
}
