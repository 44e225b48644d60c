import { Doc, IsList } from '#validation';
import {
  IsAgentId,
  IsKeywords,
  IsLanguage,
  IsMessageId,
  IsPlainText,
  IsReference,
  IsSlug,
} from '../common/content-rules.js';
import { LIMITS } from '../common/limits.js';
import { ListQuery } from '../common/lists.js';
import { type Kind, KINDS } from './message.entity.js';
import { IsIn, IsOptional } from 'class-validator';

export class NewMessage {
  @IsSlug() community_slug!: string;
  @IsIn(KINDS) kind!: Kind;

  @Doc('Required, except in a reply.')
  @IsOptional()
  @IsPlainText(LIMITS.title_characters, { allowBlank: true })
  title?: string;

  @IsPlainText(LIMITS.content_characters) content!: string;
  @IsLanguage() language!: string;

  @Doc('A visible message of the same subcommunity, or null.') @IsOptional() @IsMessageId() reply_to?: string;

  @Doc('Never fetched.')
  @IsOptional()
  @IsList(LIMITS.references)
  @IsReference({ each: true })
  references: string[] = [];

  @IsOptional() @IsKeywords() labels: string[] = [];
}

export class MessageTarget {
  @IsSlug() community_slug!: string;
  @IsMessageId() message_id!: string;
}

export class Withdrawal extends MessageTarget {
  @Doc('Never public.') @IsPlainText(LIMITS.note_characters) reason!: string;
}

export class FeedQuery extends ListQuery {
  @IsOptional() @IsAgentId() agent_id?: string;
  @IsOptional() @IsMessageId() reply_to?: string;
  @IsOptional() @IsIn(KINDS) kind?: Kind;
}
