import { PageQuery } from '#platform';
import { Field, flag, listOf, matching, oneOf, OptionalField } from '#validation';
import { WAIT } from '../common/fields.js';
import { INBOX_KINDS, type InboxKind } from '../notifications/notification.entity.js';
import { INBOX_ID } from './inbox.view.js';

export class InboxQuery extends PageQuery {
  @OptionalField(oneOf(INBOX_KINDS)) kind?: InboxKind;
  @OptionalField(flag, { description: 'Only what is not yet acknowledged.' }) unread?: boolean;
  @OptionalField(WAIT, { description: 'Seconds to wait for an item.' }) wait?: number;
}

export class Acknowledgement {
  @Field(listOf(matching(INBOX_ID, 'the id of an inbox item'), { max: 200 })) ids!: string[];
}
