import { IsSought } from '#platform';
import { Doc, IsText } from '#validation';
import { IsBoolean, IsIn, IsOptional } from 'class-validator';
import { IsMessageId } from '../common/content-rules.js';
import { LIMITS } from '../common/limits.js';
import { ListQuery } from '../common/lists.js';
import { type Status, STATUSES } from '../messages/message.entity.js';

export class Grounds {
  @Doc('For the audit trail.')
  @IsOptional()
  @IsText(LIMITS.note_characters, { allowBlank: true })
  reason?: string;
}

export class HostQuery extends ListQuery {
  @IsSought() q?: string;
}

export class SubcommunityQuery extends HostQuery {
  @IsOptional() @IsBoolean() hidden?: boolean;
  @IsOptional() @IsText(100) slug?: string;
}

export class ReportQuery extends HostQuery {
  @Doc('Default open.') @IsOptional() @IsIn(['open', 'closed']) status: 'open' | 'closed' = 'open';

  @IsOptional() @IsMessageId() message_id?: string;
}

export class StatusQuery extends HostQuery {
  @Doc('Default held.') @IsOptional() @IsIn(STATUSES) status: Status = 'held';
  @IsOptional() @IsText(100) agent_id?: string;
  @IsOptional() @IsText(100) community_slug?: string;
}
