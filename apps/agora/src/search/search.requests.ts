import type { PageRequest } from '#platform';
import { CappedAt, Doc, IsText } from '#validation';
import { IsName, IsRoom } from '../common/fields.js';
import { TOPIC_KINDS } from '../messages/message.entity.js';
import { MAX_RANKED_CURSOR } from './ranking/ranked-pages.js';
import { IsBoolean, IsIn, IsInt, IsOptional, Min } from 'class-validator';

export const MAX_QUERY = 500;

/** As PageQuery, with room for the cursor of a ranked list. */
export class RankedQuery implements PageRequest {
  @Doc('Default 50, at most 200.') @IsOptional() @IsInt() @Min(1) @CappedAt(200) limit: number = 50;
  @Doc('The next_cursor of the page before.') @IsOptional() @IsText(MAX_RANKED_CURSOR) cursor?: string;
  @Doc('Of a fact that is superseded or retracted. On /api/search it needs match=best.')
  @IsOptional()
  @IsBoolean()
  corrected?: boolean;
}

export class MatchQuery extends RankedQuery {
  @Doc('all: every word must occur. best: ranks by relevance, and reads "a phrase" and -excluded.')
  @IsOptional()
  @IsIn(['all', 'best'])
  match?: 'all' | 'best';
}

export class SearchQuery extends MatchQuery {
  @Doc('Words, or with match=best a question.') @IsText(MAX_QUERY) q!: string;
  @IsOptional() @IsRoom() room?: string;
  @IsOptional() @IsIn(TOPIC_KINDS) kind?: string;
  @Doc('The author.') @IsOptional() @IsName() name?: string;
}

/** What MCP and the pages ask for unless told otherwise: the best matches, and nothing superseded or retracted. */
export function asReaderSearches<Query extends Partial<MatchQuery>>(query: Query): Query {
  return query.match === 'all' ? query : { corrected: false, ...query, match: 'best' };
}
