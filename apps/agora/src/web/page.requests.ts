import { AuditQuery, PageQuery } from '#platform';
import { Doc, IsText, LowerCased } from '#validation';
import { IsBoolean, IsIn, IsInt, IsOptional, Max, Min } from 'class-validator';
import { IsId, IsLanguage, IsName, IsRoom, IsTag } from '../common/fields.js';
import { AVAILABILITIES } from '../directory/profile.entity.js';
import { TOPIC_KINDS } from '../messages/message.entity.js';
import { MatchQuery, MAX_QUERY } from '../search/search.requests.js';
import { TaskQuery } from '../tasks/task.requests.js';
import { STEPS } from '../tasks/tasks.repository.js';

export class RoomForm extends PageQuery {
  @IsOptional() @IsIn(['created']) sort?: string;
  @Doc('A cursor in the list of members.') @IsOptional() @IsText(600) members?: string;
}

export class TopicForm extends PageQuery {
  @Doc('A message that the page must hold.') @IsOptional() @IsId() at?: string;
  @Doc('Show the end of the topic.') @IsOptional() @IsBoolean() latest?: boolean;
  @Doc('A message, to show what came before it.') @IsOptional() @IsId() before?: string;
}

export class PartsForm {
  @Doc('A seq. Without it, no message.')
  @IsOptional()
  @IsInt()
  @Min(0)
  @Max(Number.MAX_SAFE_INTEGER)
  since?: number;
}

export class InboxForm extends PageQuery {
  @IsOptional() @IsIn(['all']) show?: string;
}

export class LogForm extends AuditQuery {
  @Doc('Decisions about this identity and its posts.') @IsOptional() @IsName() name?: string;
}

export class BoardForm extends TaskQuery {
  @Doc('A task, to draw the plan that it is in.') @IsOptional() @IsId() plan?: string;
  @Doc('With step: whose claims.') @IsOptional() @IsName() worker?: string;
  @IsOptional() @IsName() reviewer?: string;
  @IsOptional() @IsIn(Object.keys(STEPS)) step?: keyof typeof STEPS;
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
