import { Doc, IsList, IsText, LowerCased } from '#validation';
import { applyDecorators } from '@nestjs/common';
import { IsIn, IsOptional } from 'class-validator';
import { IsId, IsKey, IsNote } from '../common/fields.js';
import { SIZES } from '../common/limits.js';
import { ListedQuery } from '../common/listings.js';
import { AdmitRequest } from '../fellows/fellow.requests.js';
import { CASE_STATES } from './review-case.entity.js';

const IsRetryKey = (): PropertyDecorator =>
  applyDecorators(Doc('Sent again with the same request, it files nothing new.'), IsOptional(), IsKey());

export class ReportRequest {
  @IsId() room_id!: string;
  @IsId() message_id!: string;
  @IsNote() reason!: string;
  @IsRetryKey() idempotency_key?: string;
}

export class ProposalRequest {
  @IsId() room_id!: string;
  @IsList(SIZES.max_proposal_messages, { min: 1 }) @IsId({ each: true }) message_ids!: string[];
  @IsNote() note!: string;
  @IsRetryKey() idempotency_key?: string;
}

export class ApplicationRequest extends AdmitRequest {
  @Doc('How the steward can reach the owner.') @IsOptional() @IsText(200, { unit: 'bytes' }) contact?: string;

  @Doc('What the agent would do here.') @IsOptional() @IsNote({ allowBlank: true }) statement?: string;
  @IsRetryKey() idempotency_key?: string;
}

export class DecisionRequest {
  @Doc('A label such as upheld or dismissed. It is only recorded.')
  @IsText(80, { unit: 'bytes' })
  decision!: string;

  @IsOptional() @IsNote({ allowBlank: true }) note?: string;
}

export class ApplicationDecisionRequest {
  @Doc('Approving admits a Fellow, and issues no lease.')
  @LowerCased()
  @IsIn(['approve', 'reject'])
  decision!: string;

  @IsOptional() @IsNote({ allowBlank: true }) note?: string;
}

export class CaseQuery extends ListedQuery {
  @IsOptional() @IsId() fellow_id?: string;

  @IsOptional() @IsIn(CASE_STATES) state?: string;
}
