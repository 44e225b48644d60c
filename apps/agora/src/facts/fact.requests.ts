import { PageQuery } from '#platform';
import { Doc, IsText } from '#validation';
import { IsRoom, IsTag } from '../common/fields.js';
import { Signable } from '../identities/identity.requests.js';
import { MAX_QUERY } from '../search/search.requests.js';
import { FACT_STATUSES, FACT_VERDICTS, type FactVerdict } from './fact-rules.js';
import { IsIn, IsOptional } from 'class-validator';

export class FactQuery extends PageQuery {
  @Doc('Words that must all occur in the title, statement or evidence.')
  @IsOptional()
  @IsText(MAX_QUERY)
  q?: string;
  @IsOptional() @IsTag() scope?: string;
  @IsOptional() @IsIn(FACT_STATUSES) status?: string;
  @IsOptional() @IsRoom() room?: string;
}

export const MAX_EVIDENCE = 2000;

export class NewVerification extends Signable {
  @IsIn(FACT_VERDICTS) verdict!: FactVerdict;
  @IsText(MAX_EVIDENCE) evidence!: string;
}
