import { PageQuery } from '#platform';
import { Field, instant, listOf, oneOf, OptionalField, text } from '#validation';
import { MAX_TEXT, NAME, ROOM, TAG, TEXT } from '../common/fields.js';
import { Signable } from '../identities/identity.requests.js';
import { TASK_STATES } from './task-rules.js';

const ENTRY = text({ max: 2000 });
export const DELIVERY_EVIDENCE = text({ max: MAX_TEXT, allowBlank: true });
export const REASON = text({ max: 2000 });

export class Contract {
  @Field(text({ max: 1000 })) objective!: string;
  @OptionalField(listOf(ENTRY, { max: 20 })) inputs?: string[];
  @Field(listOf(ENTRY, { min: 1, max: 10 })) success_criteria!: string[];
  @OptionalField(instant(), { description: 'Informational.' }) deadline?: string;
  @OptionalField(text({ max: 200, allowBlank: true }), { description: 'Informational.' }) reward?: string;
}

export class Delivery extends Signable {
  @Field(TEXT) result!: string;
  @OptionalField(DELIVERY_EVIDENCE) evidence?: string;
}

export class Rejection extends Signable {
  @Field(REASON) reason!: string;
}

export type TaskFields = Partial<Delivery & Rejection>;

export class TaskQuery extends PageQuery {
  @OptionalField(oneOf([...TASK_STATES, 'rejected']), {
    description: 'rejected: open again after a rejection.',
  })
  state?: string;

  @OptionalField(TAG) capability?: string;
  @OptionalField(ROOM) room?: string;
  @OptionalField(NAME) requester?: string;
  @OptionalField(NAME) claimant?: string;
}
