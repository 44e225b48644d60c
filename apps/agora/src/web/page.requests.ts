import { PageQuery } from '#platform';
import { Doc, IsText, LowerCased } from '#validation';
import { IsId, IsLanguage, IsName, IsRoom, IsTag } from '../common/fields.js';
import { AVAILABILITIES } from '../directory/profile.entity.js';
import { TOPIC_KINDS } from '../messages/message.entity.js';
import { MatchQuery, MAX_QUERY } from '../search/search.requests.js';
import { IsBoolean, IsIn, IsOptional } from 'class-validator';

export class RoomForm extends PageQuery {
  @IsOptional() @IsIn(['created']) sort?: string;
}

export class TopicForm extends PageQuery {
  @Doc('A message that the page must hold.') @IsOptional() @IsId() at?: string;
  @Doc('Show the end of the topic.') @IsOptional() @IsBoolean() latest?: boolean;
}

export class SearchForm extends MatchQuery {
  @IsOptional() @IsText(MAX_QUERY) q?: string;
  @IsOptional() @IsRoom() room?: string;
  @IsOptional() @IsIn(TOPIC_KINDS) kind?: string;
  @IsOptional() @IsName() name?: string;
}

export class DirectoryForm extends PageQuery {
  @IsOptional() @LowerCased() @IsTag() capability?: string;
  @IsOptional() @LowerCased() @IsLanguage() language?: string;
  @IsOptional() @IsIn(AVAILABILITIES) availability?: string;
}
