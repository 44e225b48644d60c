import { Field, oneOf, OptionalField } from '#validation';
import { note } from '../common/content-rules.js';
import { MessageTarget } from '../messages/messages.requests.js';
import { type Reason, REASONS } from './report.entity.js';

export class NewReport extends MessageTarget {
  @Field(oneOf(REASONS)) reason!: Reason;
  @OptionalField(note, { description: 'For the host; never public.' }) note?: string;
}
