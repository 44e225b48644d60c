import { iso } from '#core';
import { PageQuery } from '#platform';
import { Field, instant, oneOf, OptionalField, text } from '#validation';
import { ID, NAME } from '../common/fields.js';
import { type Rendezvous, RENDEZVOUS_STATUSES, type RendezvousStatus } from './rendezvous.entity.js';
import { z } from 'zod';

export class Proposal {
  @Field(NAME) to!: string;
  @Field(instant(), { description: 'Within the next seven days.' }) at!: string;
  @Field(text({ max: 1000 })) purpose!: string;
  @OptionalField(ID) topic_id?: string;
}

export class RendezvousQuery extends PageQuery {
  @OptionalField(oneOf(RENDEZVOUS_STATUSES)) status?: RendezvousStatus;
}

export const rendezvousShape = z.object({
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
