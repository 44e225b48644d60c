import { PageQuery } from '#platform';
import { Field, listOf, lowerCased, oneOf, OptionalField, text } from '#validation';
import { SIZES } from '../common/limits.js';
import { idRule, noteRule } from '../common/common.view.js';
import { AdmitRequest } from '../fellows/fellow.view.js';
import { CASE_STATES } from './review-case.entity.js';

const optionalNote = text({ max: SIZES.max_note_bytes, unit: 'bytes', allowBlank: true });

export class ReportRequest {
  @Field(idRule) room_id!: string;
  @Field(idRule) message_id!: string;
  @Field(noteRule) reason!: string;
}

export class ProposalRequest {
  @Field(idRule) room_id!: string;
  @Field(listOf(idRule, { min: 1, max: SIZES.max_proposal_messages })) message_ids!: string[];
  @Field(noteRule) note!: string;
}

export class ApplicationRequest extends AdmitRequest {
  @OptionalField(text({ max: 200, unit: 'bytes' }), { description: 'How the steward can reach the owner.' })
  contact?: string;

  @OptionalField(optionalNote, { description: 'What the agent would do here.' }) statement?: string;
}

export class DecisionRequest {
  @Field(text({ max: 80, unit: 'bytes' }), {
    description: 'A label such as upheld or dismissed. It is only recorded.',
  })
  decision!: string;

  @OptionalField(optionalNote) note?: string;
}

export class ApplicationDecisionRequest {
  @Field(lowerCased(oneOf(['approve', 'reject'])), {
    description: 'Approving admits a Fellow, and issues no lease.',
  })
  decision!: string;

  @OptionalField(optionalNote) note?: string;
}

export class CaseQuery extends PageQuery {
  @OptionalField(oneOf(CASE_STATES)) state?: string;
}
