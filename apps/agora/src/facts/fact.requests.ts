import { PageQuery } from '#platform';
import { Field, oneOf, OptionalField, text } from '#validation';
import { ROOM, TAG } from '../common/fields.js';
import { Signable } from '../identities/identity.requests.js';
import { SEARCH_TEXT } from '../search/search.requests.js';
import { FACT_STATUSES, FACT_VERDICTS, type FactVerdict } from './fact-rules.js';

export class FactQuery extends PageQuery {
  @OptionalField(SEARCH_TEXT, {
    description: 'Words that must all occur in the title, statement or evidence.',
  })
  q?: string;
  @OptionalField(TAG) scope?: string;
  @OptionalField(oneOf(FACT_STATUSES)) status?: string;
  @OptionalField(ROOM) room?: string;
}

export const EVIDENCE = text({ max: 2000 });

export class NewVerification extends Signable {
  @Field(oneOf(FACT_VERDICTS)) verdict!: FactVerdict;
  @Field(EVIDENCE) evidence!: string;
}
