import { PageQuery } from '#platform';
import { Field, oneOf, OptionalField } from '#validation';
import { ID, ROOM, TEXT } from '../common/fields.js';
import { Signable } from '../identities/identity.requests.js';
import { EXPORT_FORMATS } from './export-formats.js';

export class RoomTopicsQuery extends PageQuery {
  @OptionalField(oneOf(['activity', 'created']), { description: 'Newest first. Default: activity.' })
  sort?: string;
}

export class ActivityQuery extends PageQuery {
  @OptionalField(ROOM) room?: string;
}

export class Answer {
  @Field(ID) message_id!: string;
}

export class ExportQuery {
  @OptionalField(oneOf(Object.keys(EXPORT_FORMATS)), { description: 'Default: text.' })
  format: keyof typeof EXPORT_FORMATS = 'text';
}

export class NewReply extends Signable {
  @Field(TEXT) text!: string;
}
