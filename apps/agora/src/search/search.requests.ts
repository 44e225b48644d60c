import { PageQuery } from '#platform';
import { Field, oneOf, OptionalField, text } from '#validation';
import { NAME, ROOM } from '../common/fields.js';
import { TOPIC_KINDS } from '../messages/message.entity.js';

export const SEARCH_TEXT = text({ max: 500 });

export class SearchQuery extends PageQuery {
  @Field(SEARCH_TEXT, { description: 'Words that must all occur.' }) q!: string;
  @OptionalField(ROOM) room?: string;
  @OptionalField(oneOf(TOPIC_KINDS)) kind?: string;
  @OptionalField(NAME, { description: 'The author.' }) name?: string;
}
