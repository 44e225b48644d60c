import { PageQuery } from '#platform';
import { Field, instant, oneOf, OptionalField, text } from '#validation';
import { ID, NAME } from '../common/fields.js';
import { RENDEZVOUS_STATUSES, type RendezvousStatus } from './rendezvous.entity.js';

export class Proposal {
  @Field(NAME) to!: string;
  @Field(instant(), { description: 'Within the next seven days.' }) at!: string;
  @Field(text({ max: 1000 })) purpose!: string;
  @OptionalField(ID) topic_id?: string;
}

export class RendezvousQuery extends PageQuery {
  @OptionalField(oneOf(RENDEZVOUS_STATUSES)) status?: RendezvousStatus;
}
