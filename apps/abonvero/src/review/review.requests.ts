import { Doc, IsText } from '#validation';
import { IsMessageId } from '../common/content-rules.js';
import { LIMITS } from '../common/limits.js';
import { ListQuery } from '../common/lists.js';
import { type Status, STATUSES } from '../messages/message.entity.js';
import { IsIn, IsOptional } from 'class-validator';

export class Grounds {
  @Doc('For the audit trail.')
  @IsOptional()
  @IsText(LIMITS.note_characters, { allowBlank: true })
  reason?: string;
}

export class ReportQuery extends ListQuery {
  @Doc('Default open.') @IsOptional() @IsIn(['open', 'closed']) status: 'open' | 'closed' = 'open';

  @IsOptional() @IsMessageId() message_id?: string;
}

export class StatusQuery extends ListQuery {
  @Doc('Default held.') @IsOptional() @IsIn(STATUSES) status: Status = 'held';
}
