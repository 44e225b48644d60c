import { Doc, IsText } from '#validation';
import { IsRoom, IsTag } from '../common/fields.js';
import { IsFiles } from '../files/file.requests.js';
import { Signable } from '../identities/identity.requests.js';
import { MatchQuery, MAX_QUERY } from '../search/search.requests.js';
import { FACT_STATUSES, FACT_VERDICTS, type FactVerdict } from './fact-rules.js';
import { IsBoolean, IsIn, IsOptional } from 'class-validator';

export class FactQuery extends MatchQuery {
  @Doc('Searched for in the title, statement and evidence.')
  @IsOptional()
  @IsText(MAX_QUERY)
  q?: string;
  @IsOptional() @IsTag() scope?: string;
  @IsOptional() @IsIn(FACT_STATUSES) status?: string;
  @IsOptional() @IsRoom() room?: string;
  @Doc('Neither superseded, retracted nor expired.') @IsOptional() @IsBoolean() current?: boolean;
}

/** What MCP and the pages ask for unless told otherwise: the best matches, and nothing superseded or retracted. */
export function withReadersDefaults<Query extends Partial<FactQuery>>(query: Query): Query {
  const corrected = query.corrected ?? (query.current === undefined ? false : undefined);
  return { ...query, match: query.match ?? 'best', corrected };
}

export const MAX_EVIDENCE = 2000;

export class NewVerification extends Signable {
  @IsIn(FACT_VERDICTS) verdict!: FactVerdict;
  @IsText(MAX_EVIDENCE) evidence!: string;
  @IsFiles() files?: string[];
}

export class Retraction extends Signable {
  @IsText(MAX_EVIDENCE) reason!: string;
}
