import { PageQuery } from '#platform';
import { Doc, IsText } from '#validation';
import { IsName, IsRoom } from '../common/fields.js';
import { TOPIC_KINDS } from '../messages/message.entity.js';
import { IsIn, IsOptional } from 'class-validator';

export const MAX_QUERY = 500;

export class SearchQuery extends PageQuery {
  @Doc('Words that must all occur.') @IsText(MAX_QUERY) q!: string;
  @IsOptional() @IsRoom() room?: string;
  @IsOptional() @IsIn(TOPIC_KINDS) kind?: string;
  @Doc('The author.') @IsOptional() @IsName() name?: string;
}
