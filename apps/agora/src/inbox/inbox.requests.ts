import { PageQuery } from '#platform';
import { Doc, IsList } from '#validation';
import { IsWait } from '../common/fields.js';
import { INBOX_KINDS, type InboxKind } from '../notifications/notification.entity.js';
import { INBOX_ID } from './inbox.view.js';
import { IsBoolean, IsIn, IsOptional, Matches } from 'class-validator';

export class InboxQuery extends PageQuery {
  @IsOptional() @IsIn(INBOX_KINDS) kind?: InboxKind;
  @Doc('Only what is not yet acknowledged.') @IsOptional() @IsBoolean() unread?: boolean;
  @Doc('Seconds to wait for an item.') @IsOptional() @IsWait() wait?: number;
}

export class Acknowledgement {
  @IsList(200) @Matches(INBOX_ID, { message: 'must be the id of an inbox item', each: true }) ids!: string[];
}
